//! Runs blocks: their warps in turn from barrier to barrier, and several at once where they wait for each other.

use super::code::{Opcode, Pc};
use super::hazards::Log;
use super::list::List;
use super::register::Register;
use super::warp::{Context, MAX_REGISTERS, Status, Warp};
use super::{Halt, Machine};
use crate::access::WARP;
use crate::diagnostic::Diagnostic;
use crate::ir::WarpOp;
use crate::source::Span;
use crate::words::grouped;

/// The most bytes that the registers and local memory of all running blocks may take.
const MAX_RESIDENT_BYTES: u64 = 256 << 20;
/// Threads that all spin for this much work, and change nothing, are deadlocked.
const DEADLOCK_WORK: u64 = 20_000_000;
/// A block whose warps only spin, but change memory as they do, lets other blocks run after this many turns.
const MAX_BUSY_ROUNDS: u32 = 64;
/// Shared memory is padded to a multiple of this, so that a merged access stays within it.
const WIDEST_WORD: u32 = 32;

/// What the warps of a block share.
#[derive(Default)]
pub struct Block {
    pub number: u64,
    pub index: [u32; 3],
    /// How many requests each site has had from each warp.
    pub requests: List<u32>,
    pub shared: List<u8>,
    /// The barriers that it has passed.
    pub phase: u32,
    pub log: Log,
    /// The machine's setting, as it stood at the last barrier.
    pub loop_samples: Option<u64>,
    /// A value that nobody knows has fed an address or a branch.
    pub is_guessing: bool,
}

/// A block that must wait for another.
pub struct Resident {
    block: Box<Block>,
    warps: Vec<Warp>,
    state: State,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Done,
    Spinning,
    AtGridBarrier,
}

impl Machine<'_> {
    /// Runs a block, whose requests each count `weight` times. One that waits for a later block is set aside.
    pub fn run_block(&mut self, number: u64, weight: f64) -> Result<(), Halt> {
        if self.residents.is_empty() {
            self.block_start = self.work();
        } else {
            self.run_residents(self.most_residents() - 1)?;
        }
        let mut warps = self.start_block(number, weight)?;
        let mut state = self.advance(&mut warps);
        // The blocks that a sampled one would wait for never run.
        while self.is_sampling && matches!(state, Ok(State::AtGridBarrier)) {
            self.release(&mut warps);
            state = self.advance(&mut warps);
        }
        self.footprint.end_block();
        match state? {
            State::Done => self.spare_warps = warps,
            _ if self.is_sampling => {}
            state => self.residents.push(Resident { block: std::mem::take(&mut self.block), warps, state }),
        }
        Ok(())
    }

    /// Runs the blocks that were set aside to their end.
    pub fn finish_blocks(&mut self) -> Result<(), Halt> {
        self.run_residents(0)
    }

    pub fn has_waiting_blocks(&self) -> bool {
        !self.residents.is_empty()
    }

    fn threads(&self) -> u32 {
        self.launch.block.iter().product()
    }

    fn bytes_per_block(&self) -> u64 {
        let registers = u64::from(self.program.routines[0].registers) * size_of::<Register>() as u64;
        let per_warp = registers + WARP as u64 * u64::from(self.local_stride);
        u64::from(self.threads().div_ceil(WARP as u32)) * per_warp + u64::from(self.shared_bytes())
    }

    /// As many blocks as the GPU holds at once, if there is memory for them.
    fn most_residents(&self) -> usize {
        let gpu = &self.world.gpu;
        let on_gpu =
            gpu.multiprocessors * (gpu.limits.threads_per_multiprocessor / self.threads()).clamp(1, 32);
        (MAX_RESIDENT_BYTES / self.bytes_per_block()).min(on_gpu.into()).max(1) as usize
    }

    fn start_block(&mut self, number: u64, weight: f64) -> Result<Vec<Warp>, Halt> {
        let mut warps = std::mem::take(&mut self.spare_warps);
        if warps.is_empty() {
            warps = self.new_warps()?;
        }
        let (width, height) = (u64::from(self.launch.grid[0]), u64::from(self.launch.grid[1]));
        let row = number / width;

        let shared_bytes = self.shared_bytes().next_multiple_of(WIDEST_WORD) as usize;
        let block = &mut *self.block;
        (block.number, block.phase) = (number, 0);
        block.requests.fill(0);
        block.requests.grow(self.shapes.slots_end, 0);
        block.index = [(number - row * width) as u32, (row % height) as u32, (row / height) as u32];
        (block.loop_samples, block.is_guessing) = (self.loop_samples, false);
        block.shared.fill(0);
        block.shared.grow(shared_bytes, 0);
        block.log.clear();

        let body = self.program.routines[0].body;
        for Warp { context, status, .. } in &mut warps {
            context.flow.start(body, context.lanes);
            (context.weight, context.clock, context.polls.total, *status) = (weight, 0, 0, Status::Ready);
        }
        Ok(warps)
    }

    /// The warps of one block, with their prologues run.
    #[inline(never)]
    fn new_warps(&mut self) -> Result<Vec<Warp>, Halt> {
        let kernel = &self.program.routines[0];
        if self.bytes_per_block() > MAX_RESIDENT_BYTES || kernel.registers as usize > MAX_REGISTERS {
            let (span, limit) =
                (self.module.functions[kernel.function].span, grouped(MAX_RESIDENT_BYTES >> 20));
            let message =
                format!("one block of this kernel needs more local memory than the limit of {limit} MB");
            return Err(Halt::Fault(Diagnostic::error("limit", span, message).into()));
        }
        let mut warps = Vec::new();
        for (index, first) in (0..).zip((0..self.threads()).step_by(WARP)) {
            let mut context = Context {
                index,
                lanes: u32::MAX >> (first + WARP as u32).saturating_sub(self.threads()),
                local: vec![0; WARP * self.local_stride as usize],
                frame_end: kernel.frame_size as u32,

                ..Context::default()
            };
            context.flow.start(kernel.prologue, context.lanes);
            let mut registers = List::filled(kernel.registers as usize, Register::default());
            self.interpret(&mut registers, &mut context);
            self.surcharge += 8 * u64::from(kernel.registers);
            warps.push(Warp { registers, context, status: Status::Ready });
        }
        Ok(warps)
    }

    /// Runs the current block as far as it can go alone.
    fn advance(&mut self, warps: &mut [Warp]) -> Result<State, Halt> {
        let mut busy_rounds = 0;
        loop {
            let (mut moved, mut spinning, mut waiting, changes) = (false, false, None, self.changes);
            for warp in warps.iter_mut() {
                if warp.is_ready() {
                    self.run_warp(warp)?;
                    moved |= !warp.is_ready();
                    spinning |= warp.is_ready();
                    self.surcharge += 4;
                }
                waiting = warp.barrier().or(waiting);
            }
            if spinning {
                busy_rounds = if moved { 0 } else { busy_rounds + 1 };
                if moved || self.changes != changes && busy_rounds < MAX_BUSY_ROUNDS {
                    continue;
                }
                return Ok(State::Spinning);
            }
            self.check_hazards();
            match waiting {
                None => return Ok(State::Done),
                Some(pc)
                    if matches!(self.program.instrs[pc as usize].op, Opcode::Warp(WarpOp::GridBarrier)) =>
                {
                    return Ok(State::AtGridBarrier);
                }
                Some(_) => self.release(warps),
            }
        }
    }

    /// Lets the current block's warps pass the barrier that they wait at.
    fn release(&mut self, warps: &mut [Warp]) {
        let Some(pc) = warps.iter().find_map(Warp::barrier) else { return };
        let is_whole =
            |warp: &Warp| warp.barrier() == Some(pc) && warp.context.flow.active == warp.context.lanes;
        if !warps.iter().all(is_whole) {
            self.divergent_barrier(warps, pc);
        }
        if let Opcode::Warp(WarpOp::BarrierCount) = self.program.instrs[pc as usize].op {
            self.count_at_barrier(warps, pc);
        }
        warps.iter_mut().filter(|warp| warp.barrier().is_some()).for_each(|warp| warp.status = Status::Ready);
        (self.block.phase, self.block.loop_samples) = (self.block.phase.wrapping_add(1), self.loop_samples);
    }

    #[inline(never)]
    fn count_at_barrier(&mut self, warps: &mut [Warp], pc: Pc) {
        let instr = &self.program.instrs[pc as usize];
        let Some(&predicate) = self.program.calls[instr.x as usize].args.first() else { return };
        let mut arrived: Vec<_> = warps.iter_mut().filter(|warp| warp.barrier() == Some(pc)).collect();
        let votes = |warp: &mut &mut Warp| {
            self.ballot(warp.registers_of_call(), predicate) & warp.context.flow.active
        };
        let count: u32 = arrived.iter_mut().map(votes).map(u32::count_ones).sum();
        arrived
            .into_iter()
            .for_each(|warp| warp.registers_of_call()[instr.to as usize].set_uniform(count.into()));
    }

    /// Runs the blocks that were set aside, in turn, until at most `room` are left.
    fn run_residents(&mut self, room: usize) -> Result<(), Halt> {
        let mut last_change = (self.changes, self.work());
        while self.residents.len() > room {
            let mut residents = std::mem::take(&mut self.residents);
            let all_arrived = residents.iter().all(|resident| resident.state == State::AtGridBarrier);
            if all_arrived && room > 0 {
                return Err(self.too_many_for_grid_barrier());
            }
            for resident in
                residents.iter_mut().filter(|resident| all_arrived || resident.state == State::Spinning)
            {
                std::mem::swap(&mut self.block, &mut resident.block);
                self.block.requests.grow(self.shapes.slots_end, 0);
                if all_arrived {
                    self.release(&mut resident.warps);
                }
                resident.state = self.advance(&mut resident.warps)?;
                self.changes += u64::from(resident.state != State::Spinning);
                std::mem::swap(&mut self.block, &mut resident.block);
            }
            residents.retain(|resident| resident.state != State::Done);
            if self.changes != last_change.0 {
                last_change = (self.changes, self.work());
            } else if self.work() - last_change.1 > DEADLOCK_WORK {
                return Err(deadlock(&residents, room > 0));
            }
            self.residents = residents;
        }
        Ok(())
    }

    fn too_many_for_grid_barrier(&self) -> Halt {
        let most = grouped(self.most_residents() as u64);
        let message =
            format!("a grid barrier needs all blocks to run at once, but the limit here is {most} blocks");
        Halt::Fault(Diagnostic::error("deadlock", self.launch.span, message).into())
    }
}

fn deadlock(residents: &[Resident], blocks_are_left: bool) -> Halt {
    let warps = residents.iter().flat_map(|resident| &resident.warps);
    let span = warps.filter(|warp| warp.is_ready()).find_map(|warp| warp.context.polls.span);
    let message = "deadlock: this loop spins, waiting for a change that no running thread makes";
    let diagnostic = Diagnostic::error("deadlock", span.unwrap_or(Span::NONE), message);
    let hint = "a GPU holds only so many blocks at once, and starts no more until one of them ends";
    Halt::Fault(if blocks_are_left { diagnostic.hint(hint) } else { diagnostic }.into())
}
