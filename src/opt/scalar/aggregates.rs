//! Turns copies and clearings of aggregates into loads and stores.
//!
//! On the device, each instruction moves as many bytes as the aggregate's alignment allows.

use crate::ir::{BinOp, BlockId, Cmp, Function, Loc, Mem, Op, Shape, Side, Terminator, Ty, Value};
use crate::opt::edit::{Builder, Rewrites, Table};

/// The most fields in a host aggregate that is taken apart. Larger ones are quicker to move whole.
const MAX_HOST_FIELDS: usize = 16;

/// One side of a copy.
#[derive(Clone, Copy)]
struct End {
    ptr: Value,
    mem: Mem,
    loc: Loc,
    /// The most bytes that one instruction moves.
    width: u32,
}

/// Returns whether anything changed.
pub fn expand(function: &mut Function, cc: u32) -> bool {
    let mut changed = false;
    for (block, value) in function.placed().into_iter().rev() {
        let loc = function.insts[value].loc;
        let (to, from, shape) = match function.op(value) {
            Op::Copy { to, to_mem, from, from_mem, from_loc, shape } => {
                ((*to, *to_mem, loc), Some((*from, *from_mem, *from_loc)), shape.clone())
            }
            Op::Zero { to, mem, shape } => ((*to, *mem, loc), None, shape.clone()),
            _ => continue,
        };
        if function.side == Side::Host && !(1..=MAX_HOST_FIELDS).contains(&shape.fields.len()) {
            continue;
        }
        let end = |(ptr, mem, loc): (Value, Mem, Loc)| End {
            ptr,
            mem,
            loc,
            width: mem.align.clamp(1, widest(function, ptr, cc)),
        };
        let (to, from) = (end(to), from.map(end));
        let insts = &mut function.blocks[block].insts;
        let rest = insts.split_off(insts.iter().rposition(|&each| each == value).unwrap_or(0));
        let last = if shape.fields.is_empty() && shape.size > Shape::MAX_FIELDS as u64 {
            copy_in_loop(function, block, to, from, shape.size)
        } else {
            let fields = fields_to_move(function, to, from, &shape);
            let mut builder = Builder::new(function, loc);
            copy_fields(&mut builder, to, from, &fields);
            builder.append_to(block);
            block
        };
        function.blocks[last].insts.extend(&rest[1..]);
        changed = true;
    }
    changed
}

/// Blackwell moves 32 bytes at once, in global memory only.
fn widest(function: &Function, ptr: Value, cc: u32) -> u32 {
    match (function.side, function.op(function.root_of(ptr))) {
        (Side::Host, _) => 1,
        (Side::Kernel, &Op::Param(i)) if cc >= 100 && function.params[i as usize].by_value.is_none() => 32,
        _ => 16,
    }
}

/// A variable is moved field by field. Between two places in memory, or where all the fields have one size,
/// the padding moves too.
fn fields_to_move(function: &Function, to: End, from: Option<End>, shape: &Shape) -> Vec<(u32, Ty)> {
    let is_variable = |end: End| matches!(function.op(function.root_of(end.ptr)), Op::Alloca { .. });
    let size = shape.size as u32;
    let word = match shape.fields[..] {
        _ if function.side == Side::Host => return shape.fields.clone(),
        [] if size <= 1 => return Vec::new(),
        [(_, first), ..] if shape.fields.iter().all(|field| field.1.size() == first.size()) => {
            let is_word_aligned = to.width.min(from.map_or(to.width, |from| from.width)) >= 4;
            if first.size() < 4 && is_word_aligned { Ty::I32 } else { first }
        }
        [_, ..] if is_variable(to) || from.is_none_or(is_variable) => return shape.fields.clone(),
        _ => Ty::integer(to.width.min(from.map_or(4, |from| from.width)).min(4)),
    };
    if !size.is_multiple_of(word.size()) || shape.fields.len() as u32 * word.size() == size {
        return shape.fields.clone();
    }
    (0..size).step_by(word.size() as usize).map(|offset| (offset, word)).collect()
}

fn copy_fields(builder: &mut Builder, to: End, from: Option<End>, fields: &[(u32, Ty)]) {
    let mut values = Vec::new();
    if let Some(from) = from {
        builder.loc = from.loc;
        for run in runs(fields, from.width) {
            let (ptr, mem) = place(builder, from, run[0].0);
            let loaded = builder.load_wide(ptr, run[0].1, run.len() as u8, mem);
            values.extend(
                loaded.into_iter().zip(run).map(|(value, field)| builder.reinterpret(value, field.1)),
            );
        }
    } else {
        values.extend(fields.iter().map(|field| builder.function.constant(field.1, 0)));
    }
    builder.loc = to.loc;
    for run in runs(fields, to.width) {
        let (ptr, mem) = place(builder, to, run[0].0);
        builder.store(ptr, values.drain(..run.len()).collect(), mem);
    }
}

fn place(builder: &mut Builder, end: End, offset: u32) -> (Value, Mem) {
    let align = 1 << (end.mem.align | offset).trailing_zeros().min(31);
    (builder.offset(end.ptr, offset.into()), Mem { align, ..end.mem })
}

/// Groups the fields into aligned runs of one size, each at most `width` bytes long.
fn runs(mut fields: &[(u32, Ty)], width: u32) -> Vec<&[(u32, Ty)]> {
    let mut runs = Vec::new();
    while let [(start, ty), ..] = *fields {
        let is_run = |&count: &u32| {
            let mut expected = (0..count).map(|i| (i as usize, start + i * ty.size()));
            count * ty.size() <= width
                && (count <= 4 || ty.size() == 4)
                && start.is_multiple_of(count * ty.size())
                && expected.all(|(i, at)| fields.get(i).is_some_and(|f| f.0 == at && f.1.size() == ty.size()))
        };
        let count = [8, 4, 2].into_iter().find(is_run).unwrap_or(1);
        let (run, rest) = fields.split_at(count as usize);
        runs.push(run);
        fields = rest;
    }
    runs
}

/// Ends `block` with a loop that moves `size` bytes, and returns the block after the loop.
fn copy_in_loop(function: &mut Function, block: BlockId, to: End, from: Option<End>, size: u64) -> BlockId {
    let step = to.width.min(from.map_or(u32::MAX, |from| from.width)).min(1 << size.trailing_zeros().min(5));
    let word = Ty::integer(step.min(4));
    let fields: Vec<_> = (0..step).step_by(word.size() as usize).map(|offset| (offset, word)).collect();

    let (body, after) =
        (function.add_block(to.loc), function.split_block(block, function.blocks[block].insts.len()));
    function.blocks[block].end = Terminator::Jump(body);
    let zero = function.constant(Ty::I64, 0);
    let done = function.add_phi(body, vec![(block, zero)], Ty::I64);
    let mut builder = Builder::new(function, to.loc);
    let mut advance = |end: End| {
        let mem = Mem { align: step, ..end.mem };
        End { ptr: builder.emit(Op::PtrAdd(end.ptr, done), Ty::Ptr), mem, ..end }
    };
    let (to, from) = (advance(to), from.map(advance));
    copy_fields(&mut builder, to, from, &fields);
    let next = builder.binary_with(BinOp::Add, done, step.into());
    let cond = builder.compare_with(Cmp::ULt, next, size);
    builder.append_to(body);
    function.edit_phis(body, &mut |entries| entries.push((body, next)));
    function.blocks[body].end = Terminator::Branch { cond, then: body, otherwise: after };
    after
}

/// Reads a kernel's by-value parameter in place, where the kernel's own copy of it is never written.
pub fn read_parameters_in_place(function: &mut Function) {
    let placed = function.placed();
    let mut writers = Table::new(0);
    for &(_, value) in &placed {
        match *function.op(value) {
            Op::PtrAdd(..) | Op::Load { .. } => {}
            Op::Copy { to, .. } => writers[function.root_of(to)] += 1,
            ref op => op.for_each_operand(|operand| writers[function.root_of(operand)] += 1),
        }
    }
    let mut rewrites = Rewrites::new();
    for (_, value) in placed {
        if let Op::Copy { to, from, ref shape, .. } = *function.op(value)
            && matches!(*function.op(to), Op::Alloca { size, .. } if size == shape.size)
            && matches!(*function.op(rewrites.resolve(from)), Op::Param(i) if function.params[i as usize].by_value.is_some())
            && writers[to] == 1
        {
            rewrites.replace(to, from);
            rewrites.remove(value);
        }
    }
    rewrites.apply(function);
}
