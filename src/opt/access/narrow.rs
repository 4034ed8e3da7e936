//! Shrinks a load to the part of it that is used, and a store to the part that was set.

use la_arena::Arena;

use super::stores::source_of;
use crate::ir::{BinOp, BlockId, Cast, Cmp, Function, Global, Inst, Mem, Op, Path, RemarkKind, Ty, Value};
use crate::opt::edit::{Builder, Rewrites, Table};
use crate::opt::remarks;

/// Dead instructions must have been removed. Returns whether anything changed.
pub fn run(function: &mut Function, globals: &Arena<Global>) -> bool {
    let (uses, parts, homes) = (function.use_counts(), function.parts(), function.homes());
    // NVVM leaves a word whole where its low bytes are stored as they are.
    let mut stored = Table::new(false);
    for (_, value) in function.placed() {
        if let Op::Store { values, .. } = function.op(value) {
            stored[values[0]] = function.type_of(values[0]).size() < 4;
        }
    }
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
                if let Some((load, bits)) = bits_taken(pass.function, &uses, value)
                    .filter(|taken| !stored[value] && !pass.rewrites.is_gone(taken.0))
                {
                    pass.load_bits(homes[load].unwrap_or(block), load, bits);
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
        let pieces = pieces(used, 0, count, |used, count| used.count_ones() * 4 >= 3 * u32::from(count));
        if mem.volatile || mem.path == Path::Texture || pieces == [(0, count)] {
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

    /// Replaces a load with one of the smallest aligned part that holds the bits which are used.
    fn load_bits(&mut self, block: BlockId, load: Value, bits: u64) -> Option<()> {
        let Inst { op: Op::Load { ptr, count: 1, mem }, ty: whole, loc } = self.function.insts[load] else {
            return None;
        };
        let start_of = |ty: &Ty| bits.trailing_zeros() / ty.bits() * ty.bits();
        let holds =
            |ty: &Ty| ty.bits() < whole.bits() && bits != 0 && bits.ilog2() < start_of(ty) + ty.bits();
        let ty = [Ty::I8, Ty::I16, Ty::I32]
            .into_iter()
            .find(holds)
            .filter(|_| !mem.volatile && mem.path == Path::Plain)?;
        let mut builder = Builder::new(self.function, loc);
        let (ptr, mem) = piece(&mut builder, ptr, mem, start_of(&ty) / 8);
        let part = builder.load(ptr, ty, mem);
        let part = builder.reinterpret(part, whole);
        self.rewrites.replace(load, builder.binary_with(BinOp::Shl, part, start_of(&ty).into()));
        builder.insert_after(block, load);
        let reason =
            format!("narrowed to {} bits: the rest of what it reads from {{}} is not used", ty.bits());
        remarks::note(self.function, self.globals, load, RemarkKind::Narrowed, &reason);
        Some(())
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

/// Where a value takes whole bytes of another that has no other use, or tests bits in one of its bytes: that
/// other value, and the bits.
fn bits_taken(function: &Function, uses: &Table<Inst, u32>, value: Value) -> Option<(Value, u64)> {
    let masked = |value| match *function.op(value) {
        Op::Binary { op: BinOp::And, lhs, rhs, .. } => Some((lhs, function.as_constant(rhs)?)),
        _ => None,
    };
    let all = function.type_of(value).truncate(!0);
    let (source, bits) = match *function.op(value) {
        Op::Cast(Cast::Truncate, source) => (source, all),
        Op::Binary { op: BinOp::LShr, rhs, .. } => {
            (value, all.checked_shr(function.as_constant(rhs)?.try_into().ok()?)?)
        }
        Op::Compare(Cmp::Eq | Cmp::Ne, tested, zero)
            if function.as_constant(zero) == Some(0) && uses[tested] == 1 =>
        {
            return masked(tested).filter(|&(load, mask)| mask != 1 && uses[load] == 1);
        }
        _ => masked(value)?,
    };
    let (load, shift) = match *function.op(source) {
        Op::Binary { op: BinOp::LShr | BinOp::AShr, lhs, rhs, .. }
            if source == value || uses[source] == 1 =>
        {
            (lhs, function.as_constant(rhs)?)
        }
        _ => (source, 0),
    };
    let is_inside = shift.saturating_add(bits.count_ones().into()) <= function.type_of(load).bits().into();
    (matches!(bits, 0xff | 0xffff | 0xffff_ffff) && is_inside && uses[load] == 1)
        .then(|| (load, bits << shift))
}
