//! Works out a pure expression from what is known of its inputs.

use crate::ir::{Function, Op, Value, fold};

/// The most operations that are looked at.
const BUDGET: u32 = 16;

/// The bits of a value, where constants and those that `known` gives settle it.
pub fn evaluate(function: &Function, value: Value, known: &dyn Fn(Value) -> Option<u64>) -> Option<u64> {
    within(function, value, known, &mut { BUDGET })
}

fn within(
    function: &Function,
    value: Value,
    known: &dyn Fn(Value) -> Option<u64>,
    budget: &mut u32,
) -> Option<u64> {
    if let Some(bits) = function.as_constant(value).or_else(|| known(value)) {
        return Some(bits);
    }
    *budget = budget.checked_sub(1)?;
    let mut of = |operand| within(function, operand, known, budget);
    let ty = function.type_of(value);
    Some(match *function.op(value) {
        Op::Binary { op, lhs, rhs, .. } => fold::binary(op, ty, of(lhs)?, of(rhs)?),
        Op::Compare(cmp, a, b) => fold::compare(cmp, function.type_of(a), of(a)?, of(b)?).into(),
        Op::Cast(cast, from) => fold::cast(cast, function.type_of(from), ty, of(from)?),
        Op::Select { cond, then, otherwise } => {
            let chosen = if of(cond)? != 0 { then } else { otherwise };
            of(chosen)?
        }
        _ => return None,
    })
}
