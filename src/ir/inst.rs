//! Instructions and the types of their values.

use std::rc::Rc;

use la_arena::Idx;

use super::{BlockId, FuncId, GlobalId, Intrinsic};
use crate::source::Span;

/// An instruction, and the value that it yields.
pub type Value = Idx<Inst>;

#[derive(Clone, Debug)]
pub struct Inst {
    pub op: Op,
    pub ty: Ty,
    pub loc: Loc,
}

/// Where an instruction came from. A load or store spans its whole lvalue, such as `a[i].x`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Loc {
    /// The innermost place in the user's text: inlined library code takes the span of its call.
    pub span: Span,
    /// For code inlined from one of the user's functions, the outermost call; else [`Span::NONE`].
    pub call: Span,
    /// For an access that was moved, the line that the profiler counts it on; else [`Span::NONE`].
    pub charged: Span,
}

impl Loc {
    pub const NONE: Self = Self::at(Span::NONE);

    pub const fn at(span: Span) -> Self {
        Self { span, call: Span::NONE, charged: Span::NONE }
    }

    /// This place, once its function is inlined at `site`.
    pub fn inlined_at(self, site: Self) -> Self {
        if self.span.is_library() {
            return site;
        }
        Self { call: if site.call == Span::NONE { site.span } else { site.call }, ..self }
    }
}

/// Integers have no sign; operations do. Half floats are `I16`, converted by intrinsics.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Ty {
    Void,
    /// A condition. It is never loaded or stored: a `bool` in memory is an `I8`.
    I1,
    I8,
    I16,
    I32,
    I64,
    F32,
    F64,
    Ptr,
}

impl Ty {
    #[inline(always)]
    pub const fn bits(self) -> u32 {
        match self {
            Self::Void => 0,
            Self::I1 => 1,
            Self::I8 => 8,
            Self::I16 => 16,
            Self::I32 | Self::F32 => 32,
            Self::I64 | Self::F64 | Self::Ptr => 64,
        }
    }

    #[inline(always)]
    pub const fn size(self) -> u32 {
        self.bits().div_ceil(8)
    }

    #[inline(always)]
    pub const fn is_float(self) -> bool {
        matches!(self, Self::F32 | Self::F64)
    }

    /// Clears the bits above this type's.
    #[inline(always)]
    pub const fn truncate(self, bits: u64) -> u64 {
        if self.bits() == 64 { bits } else { bits & ((1 << self.bits()) - 1) }
    }

    /// Reads a value of this type as a signed integer.
    #[inline(always)]
    pub const fn signed(self, bits: u64) -> i64 {
        let spare = (64 - self.bits()) % 64;
        ((bits << spare) as i64) >> spare
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    Const(u64),
    Undef,
    Param(u32),
    /// The address of a variable.
    Global(GlobalId),
    /// The address of a function.
    Function(FuncId),
    /// Storage for as long as the call lasts. `name` spans the variable's name.
    Alloca {
        size: u64,
        align: u32,
        name: Span,
    },
    /// Both operands have the result's type, shift counts too. `no_wrap` marks signed arithmetic, whose
    /// overflow the optimiser may rule out; the evaluator wraps regardless.
    Binary {
        op: BinOp,
        lhs: Value,
        rhs: Value,
        no_wrap: bool,
    },
    Compare(Cmp, Value, Value),
    Cast(Cast, Value),
    Select {
        cond: Value,
        then: Value,
        otherwise: Value,
    },
    /// A pointer plus an `I64` count of bytes. It stays within the pointer's object.
    PtrAdd(Value, Value),
    /// One entry for each distinct predecessor.
    Phi(Vec<(BlockId, Value)>),
    /// Reads `count` neighbouring values of the instruction's type. The front end writes a count of 1. A
    /// wider load is used only through [`Op::Extract`].
    Load {
        ptr: Value,
        count: u8,
        mem: Mem,
    },
    Extract(Value, u8),
    /// Writes neighbouring values of one size. The front end writes one.
    Store {
        ptr: Value,
        values: Vec<Value>,
        mem: Mem,
    },
    /// Yields the old value. Only [`AtomicOp::CompareSwap`] has an `expected`.
    Atomic {
        op: AtomicOp,
        ptr: Value,
        value: Value,
        expected: Option<Value>,
        /// Whether the compiler merges the warp's updates, which all go to one address, into one lane's.
        per_warp: bool,
    },
    /// Copies an aggregate. The instruction's place spans the target, and `from_loc` the source.
    Copy {
        to: Value,
        to_mem: Mem,
        from: Value,
        from_mem: Mem,
        from_loc: Loc,
        shape: Rc<Shape>,
    },
    /// Fills an aggregate with zeros.
    Zero {
        to: Value,
        mem: Mem,
        shape: Rc<Shape>,
    },
    Call {
        callee: Value,
        args: Vec<Value>,
    },
    Intrinsic(Intrinsic, Vec<Value>),
    /// `config` is the grid's x, y and z, the block's x, y and z (all `I32`), and the bytes of dynamic
    /// shared memory (`I64`). An aggregate argument is a pointer to its bytes.
    Launch {
        kernel: Value,
        config: Box<[Value; 7]>,
        args: Vec<Value>,
    },
}

/// What is known of a load or a store.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Mem {
    /// The alignment that the types promise: 16, 4, 8 and 4 for the fields of a `float4`.
    pub align: u32,
    pub volatile: bool,
    pub path: Path,
}

impl Mem {
    pub const fn aligned(align: u32) -> Self {
        Self { align, volatile: false, path: Path::Plain }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Path {
    Plain,
    /// `__ldg`, or a load that the compiler proves read-only.
    ReadOnly,
    Texture,
}

/// The layout of an aggregate, as far as copying it needs.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    pub size: u64,
    /// Its scalars by offset, without overlap. Empty where there are more than [`Shape::MAX_FIELDS`].
    pub fields: Vec<(u32, Ty)>,
}

impl Shape {
    pub const MAX_FIELDS: usize = 256;
}

/// `Add`, `Sub` and `Mul` are for integers; the `F` forms are for floats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum BinOp {
    Add,
    Sub,
    Mul,
    SDiv,
    UDiv,
    SRem,
    URem,
    And,
    Or,
    Xor,
    Shl,
    LShr,
    AShr,
    SMin,
    SMax,
    UMin,
    UMax,
    FAdd,
    FSub,
    FMul,
    FDiv,
}

/// Integer comparisons take pointers too. Greater-than is less-than with its operands swapped.
/// Of the float comparisons, only `FNe` holds for a NaN.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Cmp {
    Eq,
    Ne,
    SLt,
    SLe,
    ULt,
    ULe,
    FEq,
    FNe,
    FLt,
    FLe,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Cast {
    Truncate,
    ZeroExtend,
    SignExtend,
    /// Between types of one size: float and integer, or pointer and `I64`.
    Bits,
    FloatToSigned,
    FloatToUnsigned,
    SignedToFloat,
    UnsignedToFloat,
    FloatToFloat,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum AtomicOp {
    /// For integers and floats.
    Add,
    /// For one half float in an `I16`, or two in an `I32`.
    AddHalf,
    AddBfloat,
    Exchange,
    SignedMin,
    SignedMax,
    UnsignedMin,
    UnsignedMax,
    And,
    Or,
    Xor,
    Increment,
    Decrement,
    CompareSwap,
}

/// Visits an operation's operands through either kind of reference.
macro_rules! visit_operands {
    ($op:expr, $visit:ident, $iter:ident) => {
        match $op {
            Op::Const(_) | Op::Undef | Op::Param(_) | Op::Global(_) | Op::Function(_) | Op::Alloca { .. } => {
            }
            Op::Cast(_, a) | Op::Extract(a, _) | Op::Load { ptr: a, .. } | Op::Zero { to: a, .. } => {
                $visit(a)
            }
            Op::Binary { lhs: a, rhs: b, .. }
            | Op::Compare(_, a, b)
            | Op::PtrAdd(a, b)
            | Op::Copy { to: a, from: b, .. } => [a, b].into_iter().for_each($visit),
            Op::Select { cond, then, otherwise } => [cond, then, otherwise].into_iter().for_each($visit),
            Op::Phi(entries) => entries.$iter().for_each(|(_, value)| $visit(value)),
            Op::Store { ptr: first, values: rest, .. } | Op::Call { callee: first, args: rest } => {
                [first].into_iter().chain(rest).for_each($visit)
            }
            Op::Atomic { ptr, value, expected, .. } => {
                [ptr, value].into_iter().chain(expected).for_each($visit)
            }
            Op::Intrinsic(_, args) => args.$iter().for_each($visit),
            Op::Launch { kernel, config, args } => {
                [kernel].into_iter().chain(config.$iter()).chain(args).for_each($visit)
            }
        }
    };
}

impl Op {
    /// Whether it stands in no block, and is available everywhere.
    pub fn is_floating(&self) -> bool {
        matches!(self, Self::Const(_) | Self::Undef | Self::Param(_) | Self::Global(_) | Self::Function(_))
    }

    pub fn for_each_operand(&self, mut visit: impl FnMut(Value)) {
        let mut visit = |value: &Value| visit(*value);
        visit_operands!(self, visit, iter);
    }

    pub fn map_operands(&mut self, mut map: impl FnMut(Value) -> Value) {
        let mut visit = |value: &mut Value| *value = map(*value);
        visit_operands!(self, visit, iter_mut);
    }
}
