//! The low bits of every integer and pointer, as far as they are the same in every run.

use crate::ir::{BinOp, BlockId, Cast, Function, Inst, Op, Value};
use crate::opt::edit::Table;

/// How many low bits are followed: enough for the widest access.
const BITS: u32 = 5;

/// The lowest `known` bits of a value are those of `bits`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LowBits {
    known: u32,
    bits: u64,
}

impl LowBits {
    pub const UNKNOWN: Self = Self { known: 0, bits: 0 };

    fn new(known: u32, bits: u64) -> Self {
        let known = known.min(BITS);
        Self { known, bits: bits & ((1 << known) - 1) }
    }

    pub fn exactly(bits: u64) -> Self {
        Self::new(BITS, bits)
    }

    pub fn aligned(align: u32) -> Self {
        Self::new(align.max(1).trailing_zeros(), 0)
    }

    /// The value modulo a power of two.
    pub fn remainder(self, modulus: u32) -> Option<u32> {
        (modulus <= 1 << self.known).then_some(self.bits as u32 % modulus)
    }

    fn zeros(self) -> u32 {
        self.bits.trailing_zeros().min(self.known)
    }

    fn either(self, other: Self) -> Self {
        Self::new(self.known.min(other.known).min((self.bits ^ other.bits).trailing_zeros()), self.bits)
    }
}

/// `None` for a value that no run has reached so far.
pub type Alignments = Table<Inst, Option<LowBits>>;

/// `of_root` tells where a variable lies. Loops are taken to keep what holds on entry, until they do not.
pub fn low_bits(function: &Function, order: &[BlockId], of_root: &dyn Fn(&Op) -> LowBits) -> Alignments {
    let mut all: Alignments = Table::new(None);
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for &value in order.iter().flat_map(|&block| &function.blocks[block].insts) {
            let known = |operand: Value| match function.op(operand) {
                Op::Const(bits) => Some(LowBits::exactly(*bits)),
                op if op.is_floating() => Some(of_root(op)),
                _ => all[operand],
            };
            let of = |operand| known(operand).unwrap_or(LowBits::UNKNOWN);
            let new = match *function.op(value) {
                Op::Phi(ref entries) => {
                    entries.iter().filter_map(|entry| known(entry.1)).reduce(LowBits::either)
                }
                Op::Binary { op, lhs, rhs, .. } => {
                    Some(binary(op, of(lhs), of(rhs), function.as_constant(rhs)))
                }
                Op::PtrAdd(ptr, offset) => Some(binary(BinOp::Add, of(ptr), of(offset), None)),
                Op::Select { then, otherwise, .. } => Some(of(then).either(of(otherwise))),
                Op::Cast(Cast::Truncate | Cast::ZeroExtend | Cast::SignExtend | Cast::Bits, from) => {
                    Some(of(from))
                }
                ref op => Some(of_root(op)),
            };
            let new = [new, all[value]].into_iter().flatten().reduce(LowBits::either);
            changed |= std::mem::replace(&mut all[value], new) != new;
        }
    }
    all
}

fn binary(op: BinOp, a: LowBits, b: LowBits, constant: Option<u64>) -> LowBits {
    let both = a.known.min(b.known);
    match (op, constant) {
        (BinOp::Add, _) => LowBits::new(both, a.bits + b.bits),
        (BinOp::Sub, _) => LowBits::new(both, a.bits.wrapping_sub(b.bits)),
        (BinOp::Or, _) => LowBits::new(both, a.bits | b.bits),
        (BinOp::Xor, _) => LowBits::new(both, a.bits ^ b.bits),
        (BinOp::And, _) => LowBits::new(both.max(a.zeros()).max(b.zeros()), a.bits & b.bits),
        (BinOp::Mul, _) => LowBits::new((a.known + b.zeros()).min(b.known + a.zeros()), a.bits * b.bits),
        (BinOp::Shl, Some(shift @ ..32)) => LowBits::new(a.known + shift as u32, a.bits << shift),
        (BinOp::Shl, _) => LowBits::new(a.zeros(), 0),
        (BinOp::SRem | BinOp::URem, _) => LowBits::new(a.known.min(b.zeros()), a.bits),
        (BinOp::SMin | BinOp::SMax | BinOp::UMin | BinOp::UMax, _) => a.either(b),
        _ => LowBits::UNKNOWN,
    }
}
