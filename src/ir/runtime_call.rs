//! The services that the C library and the CUDA runtime in the embedded headers are built on.

/// A stream is 1 for standard output and 2 for standard error; what goes to any other is dropped.
/// A kind of memory is the number of a [`Kind`](crate::eval::memory::Kind), counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum RuntimeCall {
    /// `(I32 status)`: ends the program.
    Exit,
    /// `(format, …)`: ends the program with an error.
    Fail,
    /// `(format, …)`: warns of a fault that the program survives.
    Warn,
    /// `(text)`: says, once in a run, where the simulation differs from a real machine.
    Note,

    /// `(to, from, I64 bytes) -> to`: the ranges may overlap.
    MemMove,
    /// `(to, I32 byte, I64 bytes) -> to`.
    MemSet,
    /// `(I32 kind, I64 bytes) -> pointer`: zeros, or null.
    Allocate,
    /// `(pointer) -> I32`: whether an allocation started there.
    Free,
    /// `(pointer) -> I32 kind`.
    KindOf,
    /// `(pointer, I32 kind)`.
    SetKind,
    /// `(pointer) -> I64`: the bytes from there to the end of its allocation.
    Extent,

    /// `(format, …) -> I32`.
    Printf,
    /// `(stream, format, …) -> I32`.
    Fprintf,
    /// `(stream, format, va_list) -> I32`.
    Vfprintf,
    /// `(buffer, format, …) -> I32`.
    Sprintf,
    /// `(buffer, I64 size, format, …) -> I32`.
    Snprintf,
    /// `(buffer, I64 size, format, va_list) -> I32`.
    Vsnprintf,
    /// `(stream, from, I64 bytes)`.
    Write,
    /// Releases what kernels have printed.
    FlushKernels,
    /// `(text) -> I32`: the length of the decimal number that it starts with.
    FloatLength,
    /// `(text) -> F64`: that number.
    ParseFloat,

    /// `() -> I32`: glibc's `rand`.
    Rand,
    /// `(I32 seed)`.
    SeedRand,
    /// `(pointer to I64 state, I64 multiplier, I64 increment, I64 modulus) -> I64`: a linear congruential step.
    Congruential,
    /// `(pointer to 624 words and an index) -> I32`: a step of the Mersenne Twister.
    Twister,

    /// `(I64 nanoseconds) -> I64`: advances the simulated clock, and reads it.
    Elapse,
    /// `(I32 index) -> I64`: a number that describes the GPU.
    GpuFact,
    /// `(buffer)`.
    GpuName,
    /// `(I32 code) -> I32`: replaces CUDA's last error, and yields the old one.
    SwapError,
    /// `(kernel, I32 bytes)`: sets the most dynamic shared memory that a kernel may be launched with.
    AllowShared,
    /// `(kernel, I32 grid x, y, z, I32 block x, y, z, I64 shared bytes, pointer to pointers to arguments)`.
    /// The host machine serves it itself.
    Launch,
}

/// What is lost if a call is skipped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// Nothing that the program's data depends on.
    Pure,
    /// The memory behind the argument with this index.
    Writes(u8),
    Prints,
    /// Later pseudo-random numbers, which stay plausible.
    Random,
    Allocates,
    Exits,
    Other,
}

impl RuntimeCall {
    pub fn effect(self) -> Effect {
        use RuntimeCall::*;
        match self {
            Exit | Fail => Effect::Exits,
            Warn | Note | FlushKernels | KindOf | Extent | FloatLength | ParseFloat | Elapse | GpuFact
            | SwapError => Effect::Pure,
            MemMove | MemSet | Sprintf | Snprintf | Vsnprintf | GpuName => Effect::Writes(0),
            Allocate | Free => Effect::Allocates,
            Printf | Fprintf | Vfprintf | Write => Effect::Prints,
            Rand | SeedRand | Congruential | Twister => Effect::Random,
            SetKind | AllowShared | Launch => Effect::Other,
        }
    }
}
