//! The services that the C library and the CUDA runtime in the embedded headers are built on.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum RuntimeCall {
    /// `(I32 status)`: ends the program.
    Exit,
    /// `(to, from, I64 bytes)`: the ranges may overlap.
    MemMove,
    /// `(to, I32 byte, I64 bytes)`.
    MemSet,
}
