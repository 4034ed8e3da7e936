//! The bytecode that host functions are compiled to.

use la_arena::ArenaMap;

use crate::ir::{BinOp, BlockId, Cast, Cmp, Math, Ty, Value};
use crate::source::Span;

/// A slot in a call's frame. Its width lets the machine index a frame without a bounds check.
pub type Reg = u16;
pub const FRAME: usize = 1 << Reg::BITS;

/// `base + index * scale`, where the index is first sign-extended from `64 - spare` bits.
#[derive(Clone, Copy, Debug)]
pub struct Address {
    pub base: Reg,
    pub index: Reg,
    pub spare: u8,
    pub scale: u8,
}

/// A target register and two operands.
#[derive(Clone, Copy, Debug)]
pub struct Three(pub Reg, pub Reg, pub Reg);

/// Jumps to `target` where a comparison of `a` with `b` comes out as `when`.
#[derive(Clone, Copy, Debug)]
pub struct Test {
    pub a: Reg,
    pub b: Reg,
    pub when: bool,
    pub target: u32,
}

/// The commonest operations have steps of their own, so that they take one dispatch.
#[derive(Clone, Copy, Debug)]
#[repr(u8)]
pub enum Step {
    Move(Reg, Reg),
    Add32(Three),
    Sub32(Three),
    Mul32(Three),
    Div32(Three),
    Rem32(Three),
    ShiftLeft32(Three),
    ShiftRight(Three),
    Add64(Three),
    Mul64(Three),
    And(Three),
    Or(Three),
    Xor(Three),
    AddF32(Three),
    SubF32(Three),
    MulF32(Three),
    DivF32(Three),
    AddF64(Three),
    SubF64(Three),
    MulF64(Three),
    Binary(BinOp, Ty, Three),
    Compare(Cmp, Ty, Three),
    Widen32(Reg, Reg),
    Narrow32(Reg, Reg),
    IntToF32(Reg, Reg),
    F32ToInt(Reg, Reg),
    F32ToF64(Reg, Reg),
    Cast(Cast, Ty, Ty, Reg, Reg),
    Select(Reg, Three),
    Math(Math, Ty, Reg, [Reg; 3]),
    Point(Reg, Address),
    Load1(Reg, Address),
    Load2(Reg, Address),
    Load4(Reg, Address),
    Load8(Reg, Address),
    Store1(Reg, Address),
    Store2(Reg, Address),
    Store4(Reg, Address),
    Store8(Reg, Address),
    Jump(u32),
    IfEqual(Test),
    IfLess32(Test),
    IfBelow(Test),
    IfLessF32(Test),
    If(Cmp, Ty, Test),
    /// Runs an instruction that has no step of its own, such as a call, from its IR.
    Inst(Value),
    /// Runs a block's switch, return or trap from its IR.
    End(BlockId),
}

impl Step {
    /// The register that it writes, and those that it reads.
    #[inline]
    pub fn registers(&self) -> (Option<Reg>, [Reg; 3]) {
        use Step::*;
        match *self {
            Move(to, a) | Widen32(to, a) | Narrow32(to, a) | IntToF32(to, a) | F32ToInt(to, a) => {
                (Some(to), [a; 3])
            }
            F32ToF64(to, a) | Cast(_, _, _, to, a) => (Some(to), [a; 3]),
            Add32(r)
            | Sub32(r)
            | Mul32(r)
            | Div32(r)
            | Rem32(r)
            | ShiftLeft32(r)
            | ShiftRight(r)
            | Add64(r)
            | Mul64(r)
            | And(r)
            | Or(r)
            | Xor(r)
            | AddF32(r)
            | SubF32(r)
            | MulF32(r)
            | DivF32(r)
            | AddF64(r)
            | SubF64(r)
            | MulF64(r)
            | Binary(_, _, r)
            | Compare(_, _, r) => (Some(r.0), [r.1, r.2, r.2]),
            Select(cond, r) => (Some(r.0), [cond, r.1, r.2]),
            Math(_, _, to, operands) => (Some(to), operands),
            Point(to, at) | Load1(to, at) | Load2(to, at) | Load4(to, at) | Load8(to, at) => {
                (Some(to), [at.base, at.index, at.index])
            }
            Store1(from, at) | Store2(from, at) | Store4(from, at) | Store8(from, at) => {
                (None, [at.base, at.index, from])
            }
            IfEqual(test) | IfLess32(test) | IfBelow(test) | IfLessF32(test) | If(_, _, test) => {
                (None, [test.a, test.b, test.b])
            }
            Jump(_) | Inst(_) | End(_) => (None, [ZERO; 3]),
        }
    }

    pub fn target_mut(&mut self) -> Option<&mut u32> {
        match self {
            Self::Jump(target) => Some(target),
            Self::IfEqual(test) | Self::IfLess32(test) | Self::IfBelow(test) | Self::IfLessF32(test) => {
                Some(&mut test.target)
            }
            Self::If(_, _, test) => Some(&mut test.target),
            _ => None,
        }
    }
}

/// Always holds zero.
pub const ZERO: Reg = 0;
/// Takes results that nothing reads, and breaks cycles among moves.
pub const SCRATCH: Reg = 1;

/// One compiled function.
#[derive(Debug, Default)]
pub struct Code {
    pub steps: Vec<Step>,
    /// For each step, its block and its place in the source.
    pub origins: Vec<(BlockId, Span)>,
    /// Where each value is held. One that was folded into its users has no register.
    pub registers: ArenaMap<Value, Reg>,
    pub frame_size: usize,
    /// The frame's first registers on entry: constants, and the addresses of variables with static storage.
    pub constants: Vec<u64>,
    /// One for each parameter.
    pub params: Vec<Reg>,
    /// Local variables that stay in memory.
    pub allocas: Vec<Alloca>,
    /// The first step of each block, after its phis have their values.
    pub starts: ArenaMap<BlockId, u32>,
    /// For a block that ends in a switch: its cases sorted by value, and then its default.
    pub switches: ArenaMap<BlockId, (Vec<(u64, u32)>, u32)>,
}

#[derive(Clone, Copy, Debug)]
pub struct Alloca {
    pub register: Reg,
    pub size: u64,
    pub name: Span,
}
