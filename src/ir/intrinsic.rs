//! Operations that the embedded headers reach with `[[intrinsic("name")]]`.

use super::RuntimeCall;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Intrinsic {
    /// Depends on its operands alone; [`fold::math`](super::fold::math) defines it.
    Math(Math),
    /// One axis (0 to 2) of a built-in variable, as an `I32`.
    Index(Index, u8),
    Warp(WarpOp),
    /// Served outside the program, on either side; in a kernel, lane by lane.
    Runtime(RuntimeCall),
}

impl Intrinsic {
    pub fn named(name: &str) -> Option<Self> {
        let math = name.parse().map(Self::Math);
        math.or_else(|_| name.parse().map(Self::Warp)).or_else(|_| name.parse().map(Self::Runtime)).ok()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Index {
    ThreadIdx,
    BlockIdx,
    BlockDim,
    GridDim,
}

/// Device operations that involve other threads or the machine. Member masks are left to the headers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum WarpOp {
    /// `__syncthreads()`.
    Barrier,
    /// `(I32 predicate) -> I32`: a barrier that counts the threads whose predicate is not zero.
    BarrierCount,
    /// A barrier across the grid.
    GridBarrier,
    SyncWarp,
    Fence,
    /// `() -> I32`.
    LaneId,
    /// `(value, I32 lane) -> value`: the value that lane `lane & 31` holds, for any scalar type.
    Shuffle,
    /// `(I32 predicate) -> I32`: the active lanes whose predicate is not zero.
    Ballot,
    /// `(value) -> I32`: the active lanes that hold the same value.
    Match,
    /// `() -> I64`: a simulated cycle count, which rises with each call.
    Clock,
}

/// Float functions work in the type of their first operand. The headers build the rest from these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Math {
    Neg,
    Fabs,
    Sqrt,
    Rsqrt,
    /// `__fdividef`: a quotient that the compiler needs no subroutine for.
    FastDivide,
    Floor,
    Ceil,
    Trunc,
    Round,
    Rint,
    Fmin,
    Fmax,
    Copysign,
    Fma,
    Fmod,
    Exp,
    Exp2,
    Expm1,
    Log,
    Log2,
    Log10,
    Log1p,
    Pow,
    Cbrt,
    Sin,
    Cos,
    Tan,
    Asin,
    Acos,
    Atan,
    Atan2,
    Tanh,
    Erf,
    Erfc,
    Lgamma,
    /// `F64` or `F32` to the `I16` bits of a half, rounded to nearest even.
    ToHalf,
    /// `I16` to `F32`.
    FromHalf,
    /// The three counts yield an `I32`.
    PopCount,
    LeadingZeros,
    TrailingZeros,
    ReverseBits,
    /// The upper half of an unsigned product.
    MulHigh,
}
