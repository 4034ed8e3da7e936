//! What each scalar operation computes. Constant folding and the evaluator both follow these.

use half::{bf16, f16};

use super::{AtomicOp, BinOp, Cast, Cmp, Math, Ty};

/// Reads a float of either type. Every `f32` is an `f64` too.
#[inline(always)]
pub fn float(ty: Ty, bits: u64) -> f64 {
    if ty == Ty::F32 { f32::from_bits(bits as u32).into() } else { f64::from_bits(bits) }
}

#[inline(always)]
pub fn float_bits(ty: Ty, value: f64) -> u64 {
    if ty == Ty::F32 { (value as f32).to_bits().into() } else { value.to_bits() }
}

/// As on a GPU, an integer divided by zero gives all ones, and a shift past the width clears the value.
#[inline(always)]
pub fn binary(op: BinOp, ty: Ty, a: u64, b: u64) -> u64 {
    let (sa, sb) = (ty.signed(a), ty.signed(b));
    // Rounding an `f64` sum, product or quotient of two `f32`s gives the `f32` result exactly.
    let real = |apply: fn(f64, f64) -> f64| float_bits(ty, apply(float(ty, a), float(ty, b)));
    ty.truncate(match op {
        BinOp::Add => a.wrapping_add(b),
        BinOp::Sub => a.wrapping_sub(b),
        BinOp::Mul => a.wrapping_mul(b),
        BinOp::SDiv | BinOp::UDiv | BinOp::SRem | BinOp::URem if b == 0 => u64::MAX,
        BinOp::SDiv => sa.wrapping_div(sb) as u64,
        BinOp::UDiv => a / b,
        BinOp::SRem => sa.wrapping_rem(sb) as u64,
        BinOp::URem => a % b,
        BinOp::And => a & b,
        BinOp::Or => a | b,
        BinOp::Xor => a ^ b,
        BinOp::Shl | BinOp::LShr if b >= 64 => 0,
        BinOp::Shl => a << b,
        BinOp::LShr => a >> b,
        BinOp::AShr => (sa >> b.min(63)) as u64,
        BinOp::SMin => sa.min(sb) as u64,
        BinOp::SMax => sa.max(sb) as u64,
        BinOp::UMin => a.min(b),
        BinOp::UMax => a.max(b),
        BinOp::FAdd => real(|x, y| x + y),
        BinOp::FSub => real(|x, y| x - y),
        BinOp::FMul => real(|x, y| x * y),
        BinOp::FDiv => real(|x, y| x / y),
    })
}

/// `ty` is the type of the operands.
#[inline(always)]
pub fn compare(cmp: Cmp, ty: Ty, a: u64, b: u64) -> bool {
    match cmp {
        Cmp::Eq => a == b,
        Cmp::Ne => a != b,
        Cmp::SLt => ty.signed(a) < ty.signed(b),
        Cmp::SLe => ty.signed(a) <= ty.signed(b),
        Cmp::ULt => a < b,
        Cmp::ULe => a <= b,
        Cmp::FEq => float(ty, a) == float(ty, b),
        Cmp::FNe => float(ty, a) != float(ty, b),
        Cmp::FLt => float(ty, a) < float(ty, b),
        Cmp::FLe => float(ty, a) <= float(ty, b),
    }
}

/// As on a GPU, a float that is out of range saturates, at 32 bits for the narrower integers.
#[inline(always)]
pub fn cast(cast: Cast, from: Ty, to: Ty, a: u64) -> u64 {
    to.truncate(match cast {
        Cast::Truncate | Cast::ZeroExtend | Cast::Bits => a,
        Cast::SignExtend => from.signed(a) as u64,
        Cast::FloatToSigned if to == Ty::I64 => float(from, a) as i64 as u64,
        Cast::FloatToSigned => float(from, a) as i32 as u64,
        Cast::FloatToUnsigned if to == Ty::I64 => float(from, a) as u64,
        Cast::FloatToUnsigned => (float(from, a) as u32).into(),
        Cast::SignedToFloat if to == Ty::F32 => (from.signed(a) as f32).to_bits().into(),
        Cast::SignedToFloat => (from.signed(a) as f64).to_bits(),
        Cast::UnsignedToFloat if to == Ty::F32 => (a as f32).to_bits().into(),
        Cast::UnsignedToFloat => (a as f64).to_bits(),
        Cast::FloatToFloat => float_bits(to, float(from, a)),
    })
}

/// The value that an atomic leaves in memory.
#[inline]
pub fn atomic(op: AtomicOp, ty: Ty, old: u64, value: u64, expected: u64) -> u64 {
    let op = match op {
        AtomicOp::Exchange => return value,
        AtomicOp::CompareSwap => return if old == expected { value } else { old },
        AtomicOp::Increment => return if old >= value { 0 } else { old + 1 },
        AtomicOp::Decrement => return if old == 0 || old > value { value } else { old - 1 },
        AtomicOp::AddHalf => {
            return each_half(old, value, |a, b| (f16::from_bits(a) + f16::from_bits(b)).to_bits());
        }
        AtomicOp::AddBfloat => {
            return each_half(old, value, |a, b| (bf16::from_bits(a) + bf16::from_bits(b)).to_bits());
        }
        AtomicOp::Add if ty.is_float() => BinOp::FAdd,
        AtomicOp::Add => BinOp::Add,
        AtomicOp::SignedMin => BinOp::SMin,
        AtomicOp::SignedMax => BinOp::SMax,
        AtomicOp::UnsignedMin => BinOp::UMin,
        AtomicOp::UnsignedMax => BinOp::UMax,
        AtomicOp::And => BinOp::And,
        AtomicOp::Or => BinOp::Or,
        AtomicOp::Xor => BinOp::Xor,
    };
    binary(op, ty, old, value)
}

fn each_half(a: u64, b: u64, combine: fn(u16, u16) -> u16) -> u64 {
    u64::from(combine(a as u16, b as u16)) | u64::from(combine((a >> 16) as u16, (b >> 16) as u16)) << 16
}

/// `ty` is the type of the first operand. Operands that the function does not take are ignored.
pub fn math(function: Math, ty: Ty, [a, b, c]: [u64; 3]) -> u64 {
    let (x, y) = (float(ty, a), float(ty, b));
    let value = match function {
        Math::ToHalf => return f16::from_f64(x).to_bits().into(),
        Math::FromHalf => return f16::from_bits(a as u16).to_f32().to_bits().into(),
        Math::PopCount => return a.count_ones().into(),
        Math::LeadingZeros => return (a.leading_zeros() - (64 - ty.bits())).into(),
        Math::TrailingZeros => return a.trailing_zeros().min(ty.bits()).into(),
        Math::ReverseBits => return a.reverse_bits() >> (64 - ty.bits()),
        Math::MulHigh => return ((u128::from(a) * u128::from(b)) >> ty.bits()) as u64,
        Math::Neg => -x,
        Math::Fabs => x.abs(),
        Math::Sqrt => x.sqrt(),
        Math::Rsqrt => 1.0 / x.sqrt(),
        Math::FastDivide => x / y,
        Math::Floor => x.floor(),
        Math::Ceil => x.ceil(),
        Math::Trunc => x.trunc(),
        Math::Round => libm::round(x),
        Math::Rint => x.round_ties_even(),
        Math::Fmin => x.min(y),
        Math::Fmax => x.max(y),
        Math::Copysign => x.copysign(y),
        Math::Fma if ty == Ty::F32 => x * y + float(ty, c),
        Math::Fma => libm::fma(x, y, float(ty, c)),
        Math::Fmod => libm::fmod(x, y),
        Math::Exp => libm::exp(x),
        Math::Exp2 => libm::pow(2.0, x),
        Math::Expm1 => libm::expm1(x),
        Math::Log => libm::log(x),
        Math::Log2 => libm::log2(x),
        Math::Log10 => libm::log10(x),
        Math::Log1p => libm::log1p(x),
        Math::Pow => libm::pow(x, y),
        Math::Cbrt => libm::cbrt(x),
        Math::Sin => libm::sin(x),
        Math::Cos => libm::cos(x),
        Math::Tan => libm::tan(x),
        Math::Asin => libm::asin(x),
        Math::Acos => libm::acos(x),
        Math::Atan => libm::atan(x),
        Math::Atan2 => libm::atan2(x, y),
        Math::Tanh => libm::tanh(x),
        Math::Erf => libm::erf(x),
        Math::Erfc => libm::erfc(x),
        Math::Lgamma => libm::lgamma(x),
    };
    float_bits(ty, value)
}
