//! Tells the user what became of each access, and why.

use la_arena::Arena;

use super::analysis::objects::Object;
use crate::access::{AccessOp, Space};
use crate::ir::{Function, Global, Loc, Op, Path, Remark, RemarkKind, Value};
use crate::source::Span;

/// The pointer that an instruction goes through, and what it does there.
pub fn access(op: &Op) -> Option<(Value, AccessOp)> {
    match *op {
        Op::Load { ptr, .. } => Some((ptr, AccessOp::Load)),
        Op::Store { ptr, .. } => Some((ptr, AccessOp::Store)),
        Op::Atomic { ptr, .. } => Some((ptr, AccessOp::Atomic)),
        _ => None,
    }
}

/// The array that an access goes to, in backquotes, or else `unnamed`.
pub fn name(function: &Function, globals: &Arena<Global>, inst: Value, unnamed: &str) -> String {
    let objects = access(function.op(inst)).map(|(ptr, _)| Object::behind(function, globals, ptr));
    let name = objects.filter(|all| all.len() == 1).and_then(|all| all[0].name(function, globals));
    name.map_or_else(|| unnamed.to_owned(), |name| format!("`{name}`"))
}

/// Notes what became of an access. A `{}` in the message stands for the array's name.
pub fn note(function: &mut Function, globals: &Arena<Global>, inst: Value, kind: RemarkKind, message: &str) {
    let Some((ptr, op)) = access(function.op(inst)) else { return };
    let loc = as_written(function.insts[inst].loc);
    if loc.span.is_library()
        || function.remarks.iter().any(|each| (each.loc, each.op, each.kind) == (loc, op, kind))
    {
        return;
    }
    let space = match function.op(inst) {
        Op::Load { mem, .. } if mem.path == Path::Texture => Some(Space::Texture),
        _ => Object::behind(function, globals, ptr)[0].space().filter(|&space| space != Space::Local),
    };
    if let Some(space) = space {
        let message = message.replace("{}", &name(function, globals, inst, "memory"));
        function.remarks.push(Remark { loc, op, space, kind, message });
    }
}

fn as_written(loc: Loc) -> Loc {
    Loc { charged: Span::NONE, ..loc }
}

/// Withdraws the remarks that hold only for some copies of an access, and puts the rest in order.
///
/// An access is dead only if no copy of it runs, and nothing else explains where it went.
pub fn settle(function: &mut Function) {
    let is_absence = |kind| matches!(kind, RemarkKind::Reused | RemarkKind::Merged | RemarkKind::Overwritten);
    let explained = function.remarks.iter().filter(|remark| is_absence(remark.kind));
    let mut accounted: Vec<_> = explained.map(|remark| (remark.loc, remark.op)).collect();
    for (_, value) in function.placed() {
        accounted
            .extend(access(function.op(value)).map(|(_, op)| (as_written(function.insts[value].loc), op)));
    }
    let mut remarks: Vec<Remark> = Vec::new();
    for remark in std::mem::take(&mut function.remarks) {
        if remark.kind != RemarkKind::Dead || !accounted.contains(&(remark.loc, remark.op)) {
            remarks.insert(remarks.partition_point(|earlier| earlier.loc <= remark.loc), remark);
        }
    }
    function.remarks = remarks;
}
