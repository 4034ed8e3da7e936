//! Where a flat thread index is split into a row and a column the wrong way round, splits it the other way.

use super::{Candidate, Subject};
use crate::advice::code::{operand, operands_of};
use crate::front::ast::{BinaryOp, Expr, ExprKind};

pub fn propose<'a>(subject: &'a Subject<'a>) -> Vec<Candidate> {
    Vec::from_iter(subject.candidate("Number the threads along the rows", &mut |editor| {
        let code = subject.code;
        let access = subject.written(subject.target)?;
        let remainder =
            code.find(access, &|part| matches!(part.kind, ExprKind::Binary(BinaryOp::Rem, ..)))?;
        let ExprKind::Binary(_, index, divisor) = &remainder.kind else { return None };
        // The remainder chooses the row, so what it is multiplied by is the length of a row.
        let is_row = |expr: &'a Expr| code.find(expr, &|part| std::ptr::eq(part, remainder)).is_some();
        let (_, length) = code.closure(access).into_iter().find_map(|product| {
            match operands_of(product, BinaryOp::Mul)[..] {
                [a, b] => [(a, b), (b, a)].into_iter().find(|(row, _)| is_row(row)),
                _ => None,
            }
        })?;
        let (index_text, length) = (subject.text(index.span), operand(subject.text(length.span)));
        for expr in subject.exprs() {
            if let ExprKind::Binary(op @ (BinaryOp::Rem | BinaryOp::Div), left, right) = &expr.kind
                && subject.is_same(left, index)
                && subject.is_same(right, divisor)
            {
                editor.replace(
                    expr.span,
                    &format!("{index_text} {} {length}", if *op == BinaryOp::Rem { '/' } else { '%' }),
                )?;
            }
        }
        Some(())
    }))
}
