//! Tidies a function's instructions, gives them real registers and addresses, and adds them to the program.

use crate::access::AccessOp;
use crate::eval::device::code::{Instr, Opcode, Pc, Program, Reg, Routine, ZERO};
use crate::ir::{BinOp, FuncId, Math};

/// A place in a draft. A block's label is its position in the layout.
pub type Label = u32;

/// A function in virtual registers, whose jumps name labels.
pub struct Draft {
    function: FuncId,
    frame_size: u64,
    pub prologue: Vec<Instr>,
    body: Vec<Instr>,
    /// The index in the body of each label.
    labels: Vec<u32>,
    pub params: Vec<Reg>,
    pub registers: usize,
    pub masked: bool,
}

/// Where a virtual register is named, as indices of instructions.
#[derive(Clone, Copy, Default)]
struct Usage {
    reads: u32,
    writes: u32,
    first: usize,
    last: usize,
}

impl Draft {
    pub fn new(function: FuncId, blocks: usize, frame_size: u64) -> Self {
        let (prologue, body, params) = (Vec::new(), Vec::new(), Vec::new());
        Self {
            function,
            frame_size,
            prologue,
            body,
            labels: vec![0; blocks],
            params,
            registers: 0,
            masked: false,
        }
    }

    pub fn label(&mut self) -> Label {
        self.labels.push(0);
        self.labels.len() as Label - 1
    }

    pub fn place(&mut self, label: Label) {
        self.labels[label as usize] = self.body.len() as u32;
    }

    pub fn push(&mut self, instr: Instr) {
        self.body.push(instr);
    }

    pub fn finish(mut self, program: &mut Program) {
        let body = self.prologue.len();
        self.labels.iter_mut().for_each(|label| *label += body as u32);
        let mut code: Vec<Option<Instr>> =
            self.prologue.iter().chain(&self.body).copied().map(Some).collect();
        let mut names: Vec<Reg> = (0..self.registers as Reg).collect();
        self.remove_dead(&mut code, program);
        if !self.masked {
            self.update_phis_in_place(&mut code, program, &mut names);
        }
        let registers = self.allocate(&mut code, program, &names);

        let mut addresses = Vec::with_capacity(code.len());
        let start = program.instrs.len();
        for instr in code {
            addresses.push(program.instrs.len() as Pc);
            instr.into_iter().for_each(|instr| program.instrs.push(instr));
        }
        let address_of = |label: Label| addresses[self.labels[label as usize] as usize];
        for instr in &mut program.instrs[start..] {
            match instr.op {
                Opcode::Branch => (instr.x, instr.y) = (address_of(instr.x), address_of(instr.y)),
                Opcode::Jump | Opcode::Repeat | Opcode::Poll | Opcode::Move => instr.x = address_of(instr.x),
                _ => {}
            }
        }
        annotate(&mut program.instrs, start);
        let Self { function, frame_size, params, .. } = self;
        program.routines.push(Routine {
            function,
            prologue: start as Pc,
            body: addresses[body],
            registers,
            params,
            frame_size,
        });
    }

    fn usage(&self, code: &mut [Option<Instr>], program: &mut Program, names: &[Reg]) -> Vec<Usage> {
        let mut usage = vec![Usage { first: usize::MAX, ..Usage::default() }; self.registers];
        for (index, instr) in code.iter_mut().enumerate() {
            for_each_register(instr, program, &mut |reg, is_written| {
                let usage = &mut usage[*names.get(*reg as usize).unwrap_or(reg) as usize];
                *(if is_written { &mut usage.writes } else { &mut usage.reads }) += 1;
                (usage.first, usage.last) = (usage.first.min(index), index);
            });
        }
        usage
    }

    /// Removes the instructions that were folded into others, and notes the parts of wide loads that go unused.
    fn remove_dead(&self, code: &mut [Option<Instr>], program: &mut Program) {
        let mut usage = self.usage(code, program, &[]);
        for slot in code.iter_mut().rev() {
            if let Some(dead) =
                slot.take_if(|instr| instr.op.is_pure() && usage[instr.to as usize].reads == 0)
            {
                [dead.a, dead.b, dead.c, dead.d].into_iter().for_each(|reg| usage[reg as usize].reads -= 1);
            }
        }
        for instr in code.iter().flatten().filter(|instr| instr.op == Opcode::Access) {
            let access = &mut program.accesses[instr.x as usize];
            let unused = access.results().iter().rev().map(|&reg| usage[reg as usize].reads == 0);
            access.unused = if access.op == AccessOp::Load {
                unused.fold(0, |parts, is_unused| parts << 1 | u32::from(is_unused))
            } else {
                0
            };
        }
    }

    /// Computes the next value of a loop's variable in its own register, where the old one is done with.
    fn update_phis_in_place(&self, code: &mut [Option<Instr>], program: &mut Program, names: &mut [Reg]) {
        let usage = self.usage(code, program, &[]);
        for end in 0..code.len() {
            let Some(Instr { op: Opcode::Repeat, x: header, .. }) = code[end] else { continue };
            let start = self.labels[header as usize] as usize;
            let is_move = |slot: &Option<Instr>| slot.is_none_or(|instr| instr.op == Opcode::Move);
            let moves = end - code[start..end].iter().rev().take_while(|slot| is_move(slot)).count();
            for at in moves..end {
                let Some(Instr { to: phi, a: next, .. }) = code[at] else { continue };
                let Usage { first: made, writes, .. } = usage[next as usize];
                if writes != 1 || !(start..moves).contains(&made) || names[next as usize] != next {
                    continue;
                }
                let is_computed =
                    code[made].is_some_and(|instr| !matches!(instr.op, Opcode::Move | Opcode::MoveActive));
                let mut is_needed = false;
                for slot in &mut code[made + 1..end] {
                    // An inner loop that starts before the new value is made would read the old one again.
                    is_needed |= slot.is_some_and(|instr| {
                        instr.op == Opcode::Repeat && self.labels[instr.x as usize] as usize <= made
                    });
                    for_each_register(slot, program, &mut |reg, is_written| {
                        is_needed |= *reg == phi && !is_written
                    });
                }
                if is_computed && !is_needed && code[made].is_some_and(|instr| instr.op.is_pure()) {
                    (names[next as usize], code[at]) = (phi, None);
                }
            }
        }
    }

    /// Values that live within one straight run share registers. Yields the number of registers.
    fn allocate(&mut self, code: &mut [Option<Instr>], program: &mut Program, names: &[Reg]) -> u32 {
        let usage = self.usage(code, program, names);
        let mut real = vec![ZERO; self.registers];
        let mut count = 1;
        let mut new_register = || {
            count += 1;
            count - 1
        };
        for param in &mut self.params {
            real[*param as usize] = new_register();
            *param = real[*param as usize];
        }
        let (mut free, mut shared, mut run_end) = (Vec::new(), vec![false; self.registers], 0);
        for index in 0..code.len() {
            if run_end < index {
                let ends = |slot: &Option<Instr>| slot.is_some_and(|instr| instr.op.ends_run());
                run_end = index + code[index..].iter().position(ends).unwrap_or(0);
            }
            let may_share = !self.masked && code[index].is_some_and(|instr| instr.op != Opcode::MoveActive);
            let mut released = Vec::new();
            for_each_register(&mut code[index], program, &mut |reg, is_written| {
                let name = names[*reg as usize] as usize;
                if name != ZERO as usize && real[name] == ZERO {
                    shared[name] = may_share && is_written && usage[name].last <= run_end;
                    real[name] = shared[name].then(|| free.pop()).flatten().unwrap_or_else(&mut new_register);
                }
                *reg = real[name];
                if usage[name].last == index && std::mem::take(&mut shared[name]) {
                    released.push(real[name]);
                }
            });
            free.append(&mut released);
        }
        count
    }
}

/// Visits every register that an instruction names, and says whether it is written.
fn for_each_register(slot: &mut Option<Instr>, program: &mut Program, visit: &mut dyn FnMut(&mut Reg, bool)) {
    let Some(instr) = slot else { return };
    [&mut instr.a, &mut instr.b, &mut instr.c, &mut instr.d].into_iter().for_each(|reg| visit(reg, false));
    visit(&mut instr.to, true);
    match instr.op {
        Opcode::LoadWord | Opcode::StoreWord | Opcode::Access => {
            let access = &mut program.accesses[instr.x as usize];
            let results = access.results().len();
            access.values.iter_mut().enumerate().for_each(|(part, reg)| visit(reg, part < results));
        }
        Opcode::Warp(_) | Opcode::Runtime(_) | Opcode::Call => {
            program.calls[instr.x as usize].args.iter_mut().for_each(|arg| visit(&mut arg.1, false));
        }
        Opcode::Repeat | Opcode::Poll => {
            let Some(counted) = &mut program.loops[instr.y as usize].counted else { return };
            for (reg, _, step) in &mut counted.inductions {
                visit(reg, false);
                step.iter_mut().for_each(|term| visit(&mut term.reg, false));
            }
            let terms = counted.tests.iter_mut().flat_map(|test| test.sides.iter_mut().flatten());
            terms.for_each(|term| visit(&mut term.reg, false));
        }
        _ => {}
    }
}

/// Notes the length of each straight run at its end, and the instructions that are run with the next.
fn annotate(instrs: &mut [Instr], start: usize) {
    let mut steps = 0u16;
    for index in start..instrs.len() {
        let Instr { op, to, x, .. } = instrs[index];
        steps = steps.saturating_add(match op {
            Opcode::Move | Opcode::MoveActive => 0,
            Opcode::LoadWord | Opcode::StoreWord | Opcode::Access => 2,
            Opcode::Math(Math::Fmin | Math::Fmax | Math::Fma, _) => 1,
            Opcode::Math(..) | Opcode::FDiv32 | Opcode::Divide32(_) | Opcode::Float64(BinOp::FDiv) => 8,
            _ => 1,
        });
        if op.ends_run() {
            instrs[index].steps = std::mem::take(&mut steps);
        }
        instrs[index].fused = match op {
            Opcode::Branch => instrs[x as usize].op == Opcode::Repeat,
            _ => instrs.get(index + 1).is_some_and(|next| next.op == Opcode::Branch && next.a == to),
        };
    }
}
