//! The bytecode that a kernel is compiled to. One instruction does the work of a whole warp.

use std::rc::Rc;

use super::list::List;
use crate::access::{AccessOp, Request, Space, WARP};
use crate::diagnostic::Diagnostic;
use crate::ir::{AtomicOp, BinOp, Cast, Cmp, FuncId, GlobalId, Index, Loc, Math, RuntimeCall, Ty, WarpOp};
use crate::source::Span;

/// An index into the registers of a call.
pub type Reg = u32;
/// An index into a program's instructions. Lanes at the lowest one run first, and so catch up with the rest.
pub type Pc = u32;

/// Holds zero. Operands that an instruction does not use name it.
pub const ZERO: Reg = 0;

/// A kernel, with every function that it may call.
#[derive(Debug, Default)]
pub struct Program {
    pub(super) instrs: List<Instr>,
    /// The kernel is the first.
    pub(super) routines: List<Routine>,
    pub(super) accesses: List<Access>,
    /// The accesses that the report tells apart, but for their space, which is known only as they run.
    pub(super) sites: Vec<Site>,
    pub(super) calls: List<Call>,
    pub(super) loops: Vec<Loop>,
    pub(super) traps: Vec<Rc<Diagnostic>>,
    /// Each shared array, with its offset in the block's shared memory.
    pub shared_layout: Vec<(GlobalId, u32)>,
    /// The bytes of the arrays whose size is fixed.
    pub static_shared: u32,
    pub(super) dynamic_shared_start: u32,
    pub traits: Traits,
}

/// What a kernel may do, as far as sampling and folding need to know.
#[derive(Clone, Copy, Debug, Default)]
pub struct Traits {
    /// A value in memory feeds an address or a branch.
    pub steered_by_data: bool,
    /// It calls the runtime, as `printf` does, or reads the clock.
    pub calls_runtime: bool,
    /// What a block does may depend on the blocks before it.
    pub communicates: bool,
    pub has_grid_barrier: bool,
}

#[derive(Debug)]
pub struct Routine {
    pub function: FuncId,
    /// Computes what is the same in every block. A kernel's runs once for each launch, and then halts.
    pub prologue: Pc,
    pub body: Pc,
    pub registers: u32,
    /// Where a call leaves its arguments.
    pub params: Vec<Reg>,
    /// Bytes of local memory for each lane.
    pub frame_size: u64,
}

/// An access as the report tells them apart. Unrolled copies of one access share a site.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Site {
    pub loc: Loc,
    pub space: Space,
    pub op: AccessOp,
    /// Bytes that each lane moves.
    pub width: u32,
    /// The type of the first value moved.
    pub ty: Ty,
}

#[derive(Clone, Copy, Debug)]
pub struct Instr {
    pub op: Opcode,
    /// The type of the operands.
    pub ty: Ty,
    /// The instruction that follows is run with this one: a branch on a comparison's result, or the `Repeat`
    /// that a branch is taken to.
    pub fused: bool,
    /// On the last instruction of a straight run: about how many instructions a GPU issues for the run.
    pub steps: u16,
    pub to: Reg,
    pub a: Reg,
    pub b: Reg,
    pub c: Reg,
    pub d: Reg,
    pub x: u32,
    pub y: u32,
}

impl Instr {
    pub const fn new(op: Opcode, ty: Ty, to: Reg, [a, b, c]: [Reg; 3]) -> Self {
        Self { op, ty, fused: false, steps: 0, to, a, b, c, d: ZERO, x: 0, y: 0 }
    }

    pub const fn with(self, x: u32, y: u32) -> Self {
        Self { x, y, ..self }
    }
}

/// Unless it says otherwise, an instruction computes `to` from `a`, `b` and `c` in all 32 lanes, idle or not.
/// A condition is a mask of lanes, held as a uniform 32-bit value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Opcode {
    /// `x` holds the low half and `y` the high.
    Const,
    /// The launch's argument `x`.
    Argument,
    /// The address of the variable `x`.
    Variable,
    /// The address of byte `x` of the call's local memory.
    Local,
    Index(Index, u8),
    Lane,
    /// Looks for a pattern in the lanes of `a`.
    Recognise,

    Add32,
    Sub32,
    MulAdd32,
    Shl32,
    LShr32,
    AShr32,
    And32,
    Or32,
    Xor32,
    /// A quotient or a remainder.
    Divide32(BinOp),
    /// A minimum or a maximum.
    Extreme32(BinOp),
    Add64,
    Sub64,
    MulAdd64,
    /// Any other operation on 64-bit integers.
    Binary64(BinOp),
    FAdd32,
    FSub32,
    FMul32,
    FDiv32,
    /// Rounds twice, as the multiplication and addition that it stands for do.
    FMulAdd32,
    Float64(BinOp),
    /// From 32 to 64 bits, signed where the flag is set.
    Extend(bool),
    Truncate,

    /// Comparisons flip the bits of `x` in their result. This one looks only at the bits `y` of `a`.
    Eq32,
    SLt32,
    ULt32,
    Compare(Cmp),
    /// `b` where `a` holds, else `c`.
    Select,
    /// `c` where a comparison of 32-bit values holds, else `d`.
    Choose(Cmp),

    /// With the type of the result.
    Cast(Cast, Ty),
    Math(Math, Ty),

    /// Sets a phi of the block at `x`. Keeps the other lanes only if some are waiting there.
    Move,
    /// Sets the active lanes and keeps the others.
    MoveActive,

    /// The access `x`, at the pointer `a` and the index `b`. The first two move one 4-byte word.
    LoadWord,
    StoreWord,
    Access,
    /// These three take their operands from the call `x`.
    Warp(WarpOp),
    Runtime(RuntimeCall),
    /// Calls the function that `a` points at.
    Call,

    /// To `x`.
    Jump,
    /// To `x` where `a` holds, else to `y`.
    Branch,
    /// Back to `x`, the start of the loop `y`.
    Repeat,
    /// As `Repeat`, for a loop that may be waiting for another thread.
    Poll,
    Return,
    /// Stops with the diagnostic `x`.
    Trap,
    /// Ends a kernel's prologue.
    Halt,
}

impl Opcode {
    /// Whether its only effect is on its result.
    pub fn is_pure(self) -> bool {
        use Opcode::*;
        !matches!(self, LoadWord | StoreWord | Access | Warp(_) | Runtime(_) | Call) && !self.ends_run()
    }

    pub fn ends_run(self) -> bool {
        use Opcode::*;
        matches!(self, Jump | Branch | Repeat | Poll | Return | Trap | Halt)
    }
}

/// A load, a store or an atomic at `pointer + index * scale + offset`.
#[derive(Clone, Debug)]
pub struct Access {
    /// An index into the program's sites.
    pub site: u32,
    pub op: AccessOp,
    pub atomic: Option<AtomicOp>,
    /// The type of each value.
    pub ty: Ty,
    /// What is loaded or stored. For an atomic: its result, its operand and the value expected.
    pub values: Box<[Reg]>,
    pub width: u32,
    /// Bit `i` is set where nothing uses the `i`th value that it loads.
    pub unused: u32,
    pub index: IndexKind,
    pub scale: i64,
    pub offset: i64,
    pub root: Root,
    pub volatile: bool,
    pub texture: bool,
    /// The compiler merges a warp's atomics into one lane's.
    pub per_warp: bool,
    /// The value that it moves feeds an address or a branch.
    pub steers: bool,
    /// Loaded values feed its address.
    pub data_dependent: bool,
}

impl Access {
    #[inline(always)]
    pub fn request(&self, space: Space, mask: u32, addresses: [u64; WARP]) -> Request {
        let mask = if self.per_warp { mask & mask.wrapping_neg() } else { mask };
        Request { space, op: self.op, width: self.width, mask, addresses }
    }

    /// The registers that it writes.
    pub fn results(&self) -> &[Reg] {
        match self.op {
            AccessOp::Load => &self.values,
            AccessOp::Store => &[],
            AccessOp::Atomic => &self.values[..1],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IndexKind {
    Signed32,
    Unsigned32,
    Wide,
}

/// The object that a pointer was made from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Root {
    /// Of the kernel.
    Param(u32),
    Global(GlobalId),
    /// Bytes of the kernel's own local memory.
    Local {
        start: u32,
        size: u32,
        name: Span,
    },
    Unknown,
}

#[derive(Clone, Debug)]
pub struct Call {
    pub args: Vec<(Ty, Reg)>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Loop {
    pub span: Span,
    pub counted: Option<Counted>,
}

/// A loop whose remaining iterations can be worked out, and skipped.
#[derive(Clone, Debug, Default)]
pub struct Counted {
    /// Each variable, with what an iteration adds to it.
    pub inductions: Vec<(Reg, Ty, Sum)>,
    /// The loop goes on while all of these hold.
    pub tests: Vec<Test>,
    pub has_barrier: bool,
}

#[derive(Clone, Debug)]
pub struct Test {
    pub cmp: Cmp,
    pub ty: Ty,
    pub sides: [Sum; 2],
}

/// A sum of a loop's induction variables and of values that it leaves alone.
pub type Sum = Vec<Term>;

#[derive(Clone, Copy, Debug)]
pub struct Term {
    pub reg: Reg,
    pub ty: Ty,
    pub signed: bool,
    pub factor: i64,
}
