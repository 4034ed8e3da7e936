//! Marks as unknown the memory that a skipped region could have written.

use rustc_hash::FxHashSet;

use super::effects::{Root, Write};
use super::frames::Stack;
use super::regions::{Flow, Region};
use crate::eval::World;
use crate::eval::memory::{Kind, Memory, PAGE, Page, Window, offset_of};
use crate::ir::loops::LoopId;
use crate::ir::{BinOp, Cast, Function, Op, Value};

/// `running` is the loop whose remaining iterations the region holds. What its earlier ones filled in stays
/// known, so that a kernel can still be sampled on real data.
pub fn forget_writes(
    function: &Function,
    flow: &Flow,
    region: &Region,
    running: Option<LoopId>,
    stack: &Stack,
    world: &mut World,
) {
    let targets = |write: &Write| {
        let root = match write.root {
            Root::Value(value) => stack.value(value).map_or(0, |value| value.0),
            Root::Global(id) => world.globals.get(id).copied().unwrap_or(0),
        };
        if write.indirect { reachable(&world.memory, root) } else { vec![Window::of(root)] }
    };
    let writes: Vec<_> = region.effects.writes.iter().map(|write| (write.pointer, targets(write))).collect();
    let written = writes.iter().flat_map(|write| &write.1).copied().collect();
    let inside = region.blocks.iter().flat_map(|&block| &function.blocks[block].insts).copied().collect();
    let bounds = running.map(|running| Bounds { function, flow, running, inside, written, stack, world });
    let mut ranges = Vec::new();
    for (pointer, windows) in writes {
        match pointer.zip(bounds.as_ref()).and_then(|(pointer, bounds)| bounds.lowest(pointer, MAX_DEPTH)) {
            // The loop variable may already have stepped on, ahead of this iteration's store.
            Some(lowest) => {
                ranges.push((Window::of(lowest), (offset_of(lowest) - PAGE as i64).max(0) as u64))
            }
            None => ranges.extend(windows.into_iter().map(|window| (window, 0))),
        }
    }
    for (window, start) in ranges {
        if world.memory.allocation(window.base()).kind != Kind::Literal {
            world.memory.forget(window, start..u64::MAX);
        }
    }
}

/// The allocations that chains of pointers lead to from the one at `root`.
fn reachable(memory: &Memory, root: u64) -> Vec<Window> {
    let (mut found, mut pending) = (FxHashSet::default(), vec![root]);
    while let Some(address) = pending.pop() {
        for page in &memory.allocation(address).pages {
            let Page::Data(bytes) = page else { continue };
            let words = bytes.as_chunks::<8>().0.iter().map(|word| u64::from_le_bytes(*word));
            let is_pointer =
                |&word: &u64| (0..=memory.allocation(word).size as i64).contains(&offset_of(word));
            pending.extend(words.filter(is_pointer).filter(|&word| found.insert(Window::of(word))));
        }
    }
    found.into_iter().collect()
}

const MAX_DEPTH: u32 = 12;

/// Lower bounds on values that only grow as a loop goes on.
struct Bounds<'a> {
    function: &'a Function,
    flow: &'a Flow,
    running: LoopId,
    inside: FxHashSet<Value>,
    written: FxHashSet<Window>,
    stack: &'a Stack,
    world: &'a World,
}

impl Bounds<'_> {
    fn lowest(&self, value: Value, depth: u32) -> Option<u64> {
        let inst = &self.function.insts[value];
        let held = || self.stack.value(value).filter(|held| !held.1).map(|held| held.0);
        let operand = |value| self.lowest(value, depth.checked_sub(1)?);
        let bits = match inst.op {
            Op::Const(bits) => bits,
            _ if !self.inside.contains(&value) && self.stack.value(value).is_some() => held()?,
            Op::Binary { op: BinOp::Add, lhs, rhs, .. } | Op::PtrAdd(lhs, rhs) => {
                operand(lhs)?.checked_add(operand(rhs)?)?
            }
            Op::Binary { op: BinOp::Mul, lhs, rhs, .. } => operand(lhs)?.checked_mul(operand(rhs)?)?,
            Op::Binary { op: BinOp::Shl, lhs, rhs, .. } => {
                operand(lhs)? << self.function.as_constant(rhs)?.min(63)
            }
            Op::Cast(Cast::SignExtend | Cast::ZeroExtend, narrow) => operand(narrow)?,
            Op::Load { ptr, .. } if self.is_fixed(ptr) => {
                let address = operand(ptr).filter(|&address| !self.written.contains(&Window::of(address)))?;
                self.world.memory.load(address, inst.ty.size()).ok()?
            }
            Op::Phi(ref entries) => {
                let [(_, start), (_, next)] = entries[..] else { return None };
                let start = if self.steps_up(value, next) {
                    start
                } else {
                    self.steps_up(value, start).then_some(next)?
                };
                let header = self.flow.loops.all[self.running].header;
                if self.function.blocks[header].insts.contains(&value) { held()? } else { operand(start)? }
            }
            _ => return None,
        };
        (inst.ty.signed(bits) >= 0).then_some(bits)
    }

    fn is_fixed(&self, pointer: Value) -> bool {
        match self.function.insts[pointer].op {
            Op::PtrAdd(base, bytes) if self.function.as_constant(bytes).is_some() => self.is_fixed(base),
            _ => !self.inside.contains(&pointer),
        }
    }

    fn steps_up(&self, phi: Value, next: Value) -> bool {
        let (Op::Binary { op: BinOp::Add, lhs, rhs, .. } | Op::PtrAdd(lhs, rhs)) =
            self.function.insts[next].op
        else {
            return false;
        };
        lhs == phi
            && self.function.as_constant(rhs).is_some_and(|step| self.function.insts[rhs].ty.signed(step) > 0)
    }
}
