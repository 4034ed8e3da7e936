//! Shrinks a load to the part of it that is used, and a store to the part that was set.

use la_arena::Arena;

use super::stores::source_of;
use crate::ir::{BinOp, BlockId, Cast, Function, Global, Inst, Mem, Op, Path, RemarkKind, Ty, Value};
use crate::opt::edit::{Builder, Rewrites, Table};
use crate::opt::remarks;

/// Dead instructions must have been removed. Returns whether anything changed.
pub fn run(function: &mut Function, globals: &Arena<Global>) -> bool {
    let (uses, parts, homes) = (function.use_counts(), function.parts(), function.homes());
    let mut pass = Pass { function, globals, rewrites: Rewrites::new() };
    for (block, value) in pass.function.placed() {
        match *pass.function.op(value) {
            Op::Load { count: 2.., .. } => pass.split_load(block, value, &parts[value]),
            Op::Store { ref values, .. } if values.len() > 1 => {
                if let Some(load) = source_of(pass.function, values)
                    && values.iter().all(|&each| uses[each] == 1)
                {
                    // A copy through a temporary becomes one statement.
                    pass.function.insts[load].loc.charged = pass.function.insts[value].loc.span;
                }
                pass.split_store(block, value);
            }
            _ => {
                if let Some((load, offset, ty)) = bytes_taken(pass.function, &uses, value) {
                    pass.load_bytes(homes[load].unwrap_or(block), load, offset, ty, value);
                }
            }
        }
    }
    let Pass { rewrites, .. } = pass;
    rewrites.apply(function)
}

struct Pass<'a> {
    function: &'a mut Function,
    globals: &'a Arena<Global>,
    rewrites: Rewrites,
}

impl Pass<'_> {
    fn split_load(&mut self, block: BlockId, load: Value, parts: &[(u8, Value)]) {
        let Inst { op: Op::Load { ptr, count, mem }, ty, loc } = self.function.insts[load] else { return };
        let used = parts.iter().fold(0u32, |used, part| used | 1 << part.0);
        // A word that is used at all is loaded whole, unless only one of its parts is.
        let is_one_word = ty.size() * u32::from(count) <= 4 && parts.len() > 1;
        let pieces = pieces(used, 0, count, |used, count| used.count_ones() * 4 >= 3 * u32::from(count));
        if mem.volatile || mem.path == Path::Texture || is_one_word || pieces == [(0, count)] {
            return;
        }
        let mut builder = Builder::new(self.function, loc);
        for (first, count) in pieces {
            let (ptr, mem) = piece(&mut builder, ptr, mem, u32::from(first) * ty.size());
            let loaded = builder.load_wide(ptr, ty, count, mem);
            for &(index, part) in parts.iter().filter(|part| (first..first + count).contains(&part.0)) {
                self.rewrites.replace(part, loaded[usize::from(index - first)]);
            }
        }
        builder.insert_after(block, load);
        let reason = format!("narrowed: the kernel uses only {} of its {count} fields", used.count_ones());
        remarks::note(self.function, self.globals, load, RemarkKind::Narrowed, &reason);
        self.rewrites.remove(load);
    }

    fn split_store(&mut self, block: BlockId, store: Value) {
        let Inst { op: Op::Store { ptr, values, mem }, loc, .. } = self.function.insts[store].clone() else {
            return;
        };
        let is_set =
            |(index, &value): (u32, &Value)| u32::from(*self.function.op(value) != Op::Undef) << index;
        let (set, count) = ((0..).zip(&values).map(is_set).sum(), values.len() as u8);
        let pieces = pieces(set, 0, count, |set, count| set.count_ones() == count.into());
        if mem.volatile || pieces == [(0, count)] {
            return;
        }
        let size = self.function.type_of(values[0]).size();
        let mut builder = Builder::new(self.function, loc);
        for (first, count) in pieces {
            let (ptr, mem) = piece(&mut builder, ptr, mem, u32::from(first) * size);
            builder.store(ptr, values[first.into()..(first + count).into()].to_vec(), mem);
        }
        builder.insert_after(block, store);
        let reason = "narrowed: the bytes that were never set are not written to {}";
        remarks::note(self.function, self.globals, store, RemarkKind::Narrowed, reason);
        self.rewrites.remove(store);
    }

    /// Replaces `taker`, the only use of a load, with a load of the bytes that it takes.
    fn load_bytes(&mut self, block: BlockId, load: Value, offset: u32, ty: Ty, taker: Value) {
        let Inst { op: Op::Load { ptr, mem, .. }, loc, .. } = self.function.insts[load] else { return };
        let result = self.function.type_of(taker);
        let mut builder = Builder::new(self.function, loc);
        let (ptr, mem) = piece(&mut builder, ptr, mem, offset);
        let bytes = builder.load(ptr, ty, mem);
        self.rewrites.replace(taker, builder.reinterpret(bytes, result));
        builder.insert_after(block, load);
        let reason =
            format!("narrowed to {} bits: the rest of what it reads from {{}} is not used", ty.bits());
        remarks::note(self.function, self.globals, load, RemarkKind::Narrowed, &reason);
    }
}

fn piece(builder: &mut Builder, ptr: Value, mem: Mem, offset: u32) -> (Value, Mem) {
    (
        builder.offset(ptr, offset.into()),
        Mem { align: 1 << (mem.align | offset).trailing_zeros().min(31), ..mem },
    )
}

/// Covers the set bits of a mask with aligned runs, as (first, count), halving those that `is_whole` rejects.
fn pieces(mask: u32, first: u8, count: u8, is_whole: fn(u32, u8) -> bool) -> Vec<(u8, u8)> {
    match mask >> first & ((1 << count) - 1) {
        0 => Vec::new(),
        bits if is_whole(bits, count) => vec![(first, count)],
        _ => [first, first + count / 2]
            .into_iter()
            .flat_map(|half| pieces(mask, half, count / 2, is_whole))
            .collect(),
    }
}

/// Where a value is some whole bytes of a load that has no other use: the load, their offset and their type.
fn bytes_taken(function: &Function, uses: &Table<Inst, u32>, value: Value) -> Option<(Value, u32, Ty)> {
    let (source, ty) = match *function.op(value) {
        Op::Cast(Cast::Truncate, source) => (source, function.type_of(value)),
        Op::Binary { op: BinOp::And, lhs, rhs, .. } => (
            lhs,
            [Ty::I8, Ty::I16, Ty::I32]
                .into_iter()
                .find(|ty| function.as_constant(rhs) == Some(ty.truncate(!0)))?,
        ),
        _ => return None,
    };
    let (load, shift) = match *function.op(source) {
        Op::Binary { op: BinOp::LShr | BinOp::AShr, lhs, rhs, .. } => (lhs, function.as_constant(rhs)?),
        _ => (source, 0),
    };
    let is_plain = matches!(
        function.op(load),
        Op::Load { count: 1, mem: Mem { volatile: false, path: Path::Plain, .. }, .. }
    );
    let is_inside = shift < 64 && shift as u32 + ty.bits() <= function.type_of(load).bits();
    let is_aligned = ty != Ty::I1 && shift.is_multiple_of(ty.bits().into());
    (is_plain && is_inside && is_aligned && uses[source] == 1 && uses[load] == 1).then_some((
        load,
        shift as u32 / 8,
        ty,
    ))
}
