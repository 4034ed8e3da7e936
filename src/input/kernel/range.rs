//! Interval arithmetic. An end that nothing bounds is infinite.

use super::Operation;

#[derive(Clone, Copy, PartialEq)]
pub struct Range {
    pub low: f64,
    pub high: f64,
}

impl Range {
    pub const ANY: Self = Self::new(f64::NEG_INFINITY, f64::INFINITY);
    pub const NATURAL: Self = Self::new(0.0, f64::INFINITY);

    pub const fn new(low: f64, high: f64) -> Self {
        Self { low, high }
    }

    pub const fn point(value: f64) -> Self {
        Self::new(value, value)
    }

    /// `0..count`.
    pub const fn below(count: f64) -> Self {
        Self::new(0.0, count - 1.0)
    }

    pub fn as_point(self) -> Option<f64> {
        (self.low == self.high && self.low.is_finite()).then_some(self.low)
    }

    pub fn hull(self, other: Self) -> Self {
        Self::new(self.low.min(other.low), self.high.max(other.high))
    }

    pub fn times(self, other: Self) -> Self {
        let product = |a: f64, b: f64| Self::point(if a == 0.0 || b == 0.0 { 0.0 } else { a * b });
        let by = |a| product(a, other.low).hull(product(a, other.high));
        by(self.low).hull(by(self.high))
    }

    fn map(self, rising: fn(f64) -> f64) -> Self {
        Self::new(rising(self.low), rising(self.high))
    }

    pub fn apply(self, operation: Operation, other: Self) -> Self {
        let power = || other.map(|count| f64::from(1u32 << count.clamp(0.0, 31.0) as u32));
        let divided = |by: Self| self.times(Self::new(1.0 / by.high, 1.0 / by.low.max(f64::MIN_POSITIVE)));
        let whole = |ratio: Self| ratio.map(|end| (end + 1e-9 * end.signum()).trunc());
        match operation {
            Operation::Multiply => self.times(other),
            Operation::Ratio => divided(other),
            Operation::Divide => whole(divided(Self::new(other.low.max(1.0), other.high.max(1.0)))),
            Operation::ShiftLeft => self.times(power()),
            // A hash has wrapped around, and its top bits are taken.
            Operation::ShiftRight if other.low >= 16.0 && self.high > u32::MAX.into() => {
                Self::below(4294967296.0).apply(operation, other)
            }
            Operation::ShiftRight => self.apply(Operation::Divide, power()),
            Operation::Remainder => match (self.as_point(), other.as_point()) {
                (Some(a), Some(b)) if b != 0.0 => Self::point(a - b * (a / b).trunc()),
                _ if self.low >= 0.0 => Self::new(0.0, self.high.min(other.high - 1.0)),
                _ => Self::below(other.high),
            },
            Operation::And => {
                let limit = |side: Self| if side.low >= 0.0 { side.high } else { f64::INFINITY };
                Self::new(0.0, limit(self).min(limit(other)))
            }
            Operation::Mix => {
                let (small, large) = (self.high.min(other.high), self.high.max(other.high));
                let mask = u64::MAX.checked_shr((small as u64).leading_zeros()).unwrap_or(0);
                Self::new(0.0, if large < 1e15 { (large as u64 | mask) as f64 } else { f64::INFINITY })
            }
            Operation::Min => Self::new(self.low.min(other.low), self.high.min(other.high)),
            Operation::Max => Self::new(self.low.max(other.low), self.high.max(other.high)),
            Operation::Floor => self.map(f64::floor),
            Operation::Ceil => self.map(f64::ceil),
        }
    }
}
