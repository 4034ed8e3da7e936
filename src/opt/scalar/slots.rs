//! Splits variables into the scalars that registers can hold.
//!
//! A variable qualifies if it is only loaded and stored, at constant offsets. Bytes that are read in more
//! than one way, as in a union, share one integer slot.

use crate::ir::{BlockId, Function, Inst, Op, Side, Ty, Value};
use crate::opt::edit::Table;

#[derive(Clone, Copy)]
pub struct Slot {
    pub offset: u32,
    pub size: u32,
    pub ty: Ty,
}

struct Variable {
    size: u64,
    /// By offset, without overlap.
    slots: Vec<Slot>,
    /// The number of its first slot among all of the function's.
    first: usize,
    promotable: bool,
}

pub struct Slots {
    pub all: Vec<Slot>,
    variables: Vec<Variable>,
    /// The variable that a pointer points into, and the offset there.
    places: Table<Inst, Option<(u32, u32)>>,
}

impl Slots {
    pub fn new(function: &Function, order: &[BlockId]) -> Self {
        let mut slots = Self { all: Vec::new(), variables: Vec::new(), places: Table::new(None) };
        let insts = || order.iter().flat_map(|&block| &function.blocks[block].insts);
        insts().for_each(|&value| slots.trace_pointer(function, value));
        if slots.variables.is_empty() {
            return slots;
        }
        insts().for_each(|&value| slots.note_uses(function, value));
        order
            .iter()
            .filter_map(|&block| function.blocks[block].end.operand())
            .for_each(|each| slots.escape(each));
        for variable in slots.variables.iter_mut().filter(|variable| variable.promotable) {
            variable.first = slots.all.len();
            slots.all.extend(&variable.slots);
        }
        slots
    }

    pub fn any_promotable(&self) -> bool {
        self.variables.iter().any(|variable| variable.promotable)
    }

    /// Whether a value points into a variable that is being promoted.
    #[inline]
    pub fn covers(&self, ptr: Value) -> bool {
        self.places[ptr].is_some_and(|place| self.variables[place.0 as usize].promotable)
    }

    /// The slot that holds the byte `skip` bytes after a covered pointer, and that byte's offset in it.
    pub fn locate(&self, ptr: Value, skip: u32) -> (usize, u32) {
        let (variable, offset) = self.places[ptr].unwrap_or_default();
        let variable = &self.variables[variable as usize];
        let index = variable.slots.partition_point(|slot| slot.offset + slot.size <= offset + skip);
        (variable.first + index, offset + skip - variable.slots[index].offset)
    }

    fn trace_pointer(&mut self, function: &Function, value: Value) {
        match *function.op(value) {
            Op::Alloca { size, .. } => {
                self.places[value] = Some((self.variables.len() as u32, 0));
                self.variables.push(Variable { size, slots: Vec::new(), first: 0, promotable: true });
            }
            Op::PtrAdd(base, bytes) => {
                if let Some((variable, offset)) = self.places[base]
                    && let Some(bytes) = function.signed_constant(bytes)
                    && let Ok(offset) = i32::try_from(bytes.saturating_add(offset.into()))
                    && offset >= 0
                {
                    self.places[value] = Some((variable, offset as u32));
                }
            }
            _ => {}
        }
    }

    fn note_uses(&mut self, function: &Function, value: Value) {
        let stays_in_memory = |volatile: bool| volatile && function.side != Side::Host;
        match *function.op(value) {
            Op::PtrAdd(..) if self.places[value].is_some() => {}
            Op::Load { ptr, count, mem } if !stays_in_memory(mem.volatile) => {
                (0..count.into()).for_each(|index| self.add_piece(ptr, index, function.type_of(value)));
            }
            Op::Store { ptr, ref values, mem } if !stays_in_memory(mem.volatile) => {
                for (index, &stored) in (0..).zip(values) {
                    self.escape(stored);
                    self.add_piece(ptr, index, function.type_of(stored));
                }
            }
            ref op => op.for_each_operand(|operand| self.escape(operand)),
        }
    }

    fn escape(&mut self, ptr: Value) {
        if let Some((variable, _)) = self.places[ptr] {
            self.variables[variable as usize].promotable = false;
        }
    }

    /// Notes an access to the `index`-th value of type `ty` from a pointer.
    fn add_piece(&mut self, ptr: Value, index: u32, ty: Ty) {
        let Some((variable, offset)) = self.places[ptr] else { return };
        let variable = &mut self.variables[variable as usize];
        let (mut start, mut end) = (offset + index * ty.size(), offset + (index + 1) * ty.size());
        let first = variable.slots.partition_point(|slot| slot.offset + slot.size <= start);
        let count = variable.slots[first..].iter().take_while(|slot| slot.offset < end).count();
        let overlapped = &variable.slots[first..first + count];
        if matches!(overlapped, [slot] if slot.offset == start && slot.size == ty.size()) {
            return;
        }
        if let (Some(low), Some(high)) = (overlapped.first(), overlapped.last()) {
            (start, end) = (start.min(low.offset), end.max(high.offset + high.size));
        }
        variable.promotable &= end - start <= 8 && u64::from(end) <= variable.size;
        let ty = if count == 0 { ty } else { Ty::integer(end - start) };
        variable.slots.drain(first..first + count);
        variable.slots.insert(first, Slot { offset: start, size: end - start, ty });
    }
}
