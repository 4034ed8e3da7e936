//! Decides which values need a register, and which may share one.

use la_arena::ArenaMap;

use super::code::{Alloca, Code, FRAME, Reg, SCRATCH};
use super::select::Selector;
use crate::eval::{World, function_address};
use crate::ir::cfg::Cfg;
use crate::ir::dominators::Dominators;
use crate::ir::loops::{Loop, Loops};
use crate::ir::{BlockId, Function, Op, Value};

/// Where each needed value is read: a block, and a position in it. A phi reads at the end of its predecessor.
type Uses = ArenaMap<Value, Vec<(BlockId, usize)>>;

/// Fills in a function's frame. `None` where it has more values than a frame holds.
pub fn allocate(function: &Function, cfg: &Cfg, world: &World) -> Option<Code> {
    let uses = needed(function, cfg);
    let mut code = Code { constants: vec![0; SCRATCH as usize + 1], ..Code::default() };
    let mut params = vec![None; function.params.len()];
    for (value, _) in uses.iter() {
        let bits = match function.insts[value].op {
            Op::Const(bits) => bits,
            Op::Undef => 0,
            Op::Global(id) => world.globals.get(id).copied().unwrap_or(0),
            Op::Function(id) => function_address(id),
            Op::Param(index) => {
                params[index as usize] = Some(code.constants.len() as Reg);
                0
            }
            _ => continue,
        };
        code.registers.insert(value, code.constants.len() as Reg);
        code.constants.push(bits);
    }
    code.params = params.into_iter().map(|register| register.unwrap_or(SCRATCH)).collect();

    let loops = Loops::new(cfg, &Dominators::new(cfg));
    let mut shares = ArenaMap::new();
    loops.all.values().for_each(|each| share_with_phis(function, each, &uses, &mut shares));
    code.frame_size = code.constants.len();
    let values = cfg.order.iter().flat_map(|&block| &function.blocks[block].insts);
    for &value in values.filter(|&&value| uses.contains_idx(value)) {
        let register = shares.get(value).map_or(code.frame_size as Reg, |&phi| code.registers[phi]);
        code.frame_size += usize::from(!shares.contains_idx(value));
        code.registers.insert(value, register);
        if let Op::Alloca { size, name, .. } = function.insts[value].op {
            code.allocas.push(Alloca { register, size, name });
        }
    }
    (code.frame_size <= FRAME).then_some(code)
}

/// The values that a step reads or that have an effect, once operands are folded into their users.
fn needed(function: &Function, cfg: &Cfg) -> Uses {
    let selector = Selector(function);
    let (mut uses, mut places, mut pending) = (Uses::new(), ArenaMap::new(), Vec::new());
    for &block in &cfg.order {
        let insts = &function.blocks[block].insts;
        for (position, &value) in insts.iter().enumerate() {
            places.insert(value, (block, position));
            if has_effect(&function.insts[value].op) {
                pending.push((value, None));
            }
        }
        selector.end_operands(block, &mut |value| pending.push((value, Some((block, usize::MAX)))));
    }
    while let Some((value, place)) = pending.pop() {
        let first = !uses.contains_idx(value);
        uses.entry(value).or_default().extend(place);
        match &function.insts[value].op {
            _ if !first => {}
            Op::Phi(entries) => {
                pending.extend(entries.iter().map(|&(block, value)| (value, Some((block, usize::MAX)))));
            }
            _ => selector.operands(value, &mut |operand| pending.push((operand, places.get(value).copied()))),
        }
    }
    uses
}

fn has_effect(op: &Op) -> bool {
    use crate::ir::Intrinsic::Math;
    match op {
        Op::Intrinsic(intrinsic, _) => !matches!(intrinsic, Math(_)),
        Op::Store { .. } | Op::Atomic { .. } | Op::Copy { .. } | Op::Zero { .. } => true,
        Op::Call { .. } | Op::Launch { .. } => true,
        _ => false,
    }
}

/// Lets a loop variable's next value overwrite it in place, where nothing reads the old one afterwards.
fn share_with_phis(function: &Function, each: &Loop, uses: &Uses, shares: &mut ArenaMap<Value, Value>) {
    let [latch] = each.latches[..] else { return };
    let block = &function.blocks[latch];
    if block.end.successors().any(|next| next != each.header && each.blocks.contains(&next)) {
        return;
    }
    for &phi in &function.blocks[each.header].insts {
        let Op::Phi(entries) = &function.insts[phi].op else { break };
        let Some(&(_, next)) = entries.iter().find(|entry| entry.0 == latch) else { continue };
        let Some(position) = block.insts.iter().position(|&value| value == next) else { continue };
        let early = |&(at, index): &(BlockId, usize)| {
            if at == latch { index <= position } else { each.blocks.contains(&at) }
        };
        let free = uses.get(phi).is_some_and(|uses| uses.iter().all(early));
        if free && !matches!(function.insts[next].op, Op::Phi(_)) {
            shares.entry(next).or_insert(phi);
        }
    }
}
