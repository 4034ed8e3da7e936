//! Compiles loads, stores and atomics, and folds the arithmetic of their addresses into them.

use super::values::Builder;
use crate::access::{AccessOp, Space};
use crate::eval::device::code::{Access, IndexKind, Instr, Opcode, Reg, Site, ZERO};
use crate::ir::{BinOp, Cast, Mem, Op, Path, Ty, Value};

/// `pointer + index * scale + offset`.
struct Address {
    pointer: Value,
    index: Option<Value>,
    kind: IndexKind,
    scale: i64,
    offset: i64,
}

impl Builder<'_> {
    /// Yields the first of the consecutive registers that hold what was loaded.
    pub fn access(&mut self, value: Value) -> Reg {
        let mut ty = self.ty(value);
        let (op, ptr, mem, atomic, values): (_, _, _, _, Vec<Reg>) = match *self.op(value) {
            Op::Load { ptr, count, mem } => {
                (AccessOp::Load, ptr, mem, None, (0..count).map(|_| self.fresh(ty)).collect())
            }
            Op::Store { ptr, ref values, mem } => {
                ty = self.ty(values[0]);
                (AccessOp::Store, ptr, mem, None, values.iter().map(|&part| self.operand(part)).collect())
            }
            Op::Atomic { op, ptr, value, expected, .. } => {
                let values =
                    vec![self.fresh(ty), self.operand(value), self.operand(expected.unwrap_or(value))];
                (AccessOp::Atomic, ptr, Mem { volatile: true, ..Mem::aligned(ty.size()) }, Some(op), values)
            }
            _ => return ZERO,
        };
        let parts = if op == AccessOp::Atomic { 1 } else { values.len() };
        let width = ty.size() * parts as u32;
        let site =
            self.site(Site { loc: self.function.insts[value].loc, space: Space::Global, op, width, ty });
        let steers = self.facts[value].steers && !self.facts.is_argument(self.function, ptr);
        self.program.traits.steered_by_data |= steers && op != AccessOp::Store;
        self.program.traits.communicates |= steers && mem.volatile;

        let address = self.address(ptr);
        let (pointer, index) =
            (self.operand(address.pointer), address.index.map_or(ZERO, |index| self.operand(index)));
        let instr = match (op, width, parts) {
            (AccessOp::Load, 4, 1) => Instr::new(Opcode::LoadWord, ty, values[0], [pointer, index, ZERO]),
            (AccessOp::Store, 4, 1) => Instr::new(Opcode::StoreWord, ty, ZERO, [pointer, index, values[0]]),
            _ => Instr::new(Opcode::Access, ty, ZERO, [pointer, index, ZERO]),
        };
        self.push(instr.with(self.program.accesses.len() as u32, 0));
        let results = if op == AccessOp::Store { &[] } else { &values[..parts] };
        let results: Vec<Reg> = results.iter().map(|&result| self.guard(result)).collect();
        self.program.accesses.push(Access {
            site,
            op,
            atomic,
            ty,
            values: values.into(),
            width,
            unused: 0,
            index: address.kind,
            scale: address.scale,
            offset: address.offset,
            root: self.facts.root(ptr),
            volatile: mem.volatile,
            texture: mem.path == Path::Texture,
            per_warp: matches!(self.op(value), Op::Atomic { per_warp: true, .. }),
            steers,
            data_dependent: self.facts[ptr].loaded,
        });
        results.first().copied().unwrap_or(ZERO)
    }

    fn site(&mut self, site: Site) -> u32 {
        *self.sites.entry(site).or_insert_with(|| {
            self.program.sites.push(site);
            self.program.sites.len() as u32 - 1
        })
    }

    fn address(&self, pointer: Value) -> Address {
        let mut address = Address { pointer, index: None, kind: IndexKind::Wide, scale: 1, offset: 0 };
        while let Op::PtrAdd(base, bytes) = *self.op(address.pointer) {
            match self.function.as_constant(bytes) {
                Some(bytes) => address.offset = address.offset.wrapping_add(bytes as i64),
                None if address.index.is_none() && !self.is_invariant(self.registers[address.pointer]) => {
                    self.split_index(bytes, &mut address);
                }
                None => break,
            }
            address.pointer = base;
        }
        address
    }

    fn split_index(&self, mut index: Value, address: &mut Address) {
        while let Op::Binary { op, lhs, rhs, .. } = *self.op(index)
            && let Some(constant) = self.function.as_constant(rhs)
        {
            match op {
                BinOp::Add => {
                    address.offset = address.offset.wrapping_add(address.scale.wrapping_mul(constant as i64))
                }
                BinOp::Mul => address.scale = address.scale.wrapping_mul(constant as i64),
                BinOp::Shl if constant < 64 => address.scale <<= constant,
                _ => break,
            }
            index = lhs;
        }
        if let Op::Cast(cast @ (Cast::SignExtend | Cast::ZeroExtend), narrow) = *self.op(index)
            && self.ty(narrow) == Ty::I32
        {
            address.kind = if cast == Cast::SignExtend { IndexKind::Signed32 } else { IndexKind::Unsigned32 };
            index = narrow;
        }
        address.index = Some(index);
    }
}
