//! Follows a thread index through the variables and products of an address.

use super::{Code, arguments_of, builtin, callee_of};
use crate::front::ast::{BinaryOp, Expr, ExprKind, Node, UnaryOp};

/// Variables are followed through this many definitions.
const MAX_DEPTH: u32 = 48;

/// How a thread index reaches an address. In `a[row * n + col]`, the variable is `row` and the factor `n`.
pub struct Trail<'a> {
    /// The last name that the index goes under before it is multiplied; or the built-in itself.
    pub variable: &'a Expr,
    /// Innermost first.
    pub factors: Vec<&'a Expr>,
    /// The outermost multiplication.
    pub product: Option<&'a Expr>,
    /// Whether the factors are all that scales it.
    pub is_linear: bool,
}

impl<'a> Code<'a> {
    /// `None` where the expression does not depend on that axis of `threadIdx`.
    pub fn trail(&self, expr: &'a Expr, axis: usize) -> Option<Trail<'a>> {
        self.follow(expr, axis, 0)
    }

    fn follow(&self, expr: &'a Expr, axis: usize, depth: u32) -> Option<Trail<'a>> {
        if builtin(expr) == Some(("threadIdx", axis)) {
            return Some(Trail { variable: expr, factors: Vec::new(), product: None, is_linear: true });
        }
        if depth > MAX_DEPTH {
            return None;
        }
        if expr.as_name().is_some() {
            let trail = self.follow(self.source(expr)?, axis, depth + 1)?;
            return Some(if trail.factors.is_empty() { Trail { variable: expr, ..trail } } else { trail });
        }
        let (mut varying, mut fixed) = (Vec::new(), None);
        Node::Expr(expr).children(&mut |child| match child {
            Node::Expr(child) if self.varies_with(child, axis) => varying.push(child),
            Node::Expr(child) => fixed = Some(child),
            _ => {}
        });
        let mut trail = self.follow(varying.first()?, axis, depth + 1)?;
        trail.is_linear &= varying.len() == 1;
        match &expr.kind {
            ExprKind::Binary(BinaryOp::Mul, ..) => {
                trail.factors.extend(fixed);
                trail.product = Some(expr);
            }
            ExprKind::Index { base, .. } => trail.is_linear &= !self.is_row(base, axis),
            ExprKind::Binary(BinaryOp::Add | BinaryOp::Sub, ..)
            | ExprKind::Assign(Some(BinaryOp::Add), ..)
            | ExprKind::Paren(_)
            | ExprKind::Cast(..)
            | ExprKind::Member { .. }
            | ExprKind::Unary(UnaryOp::Deref | UnaryOp::Address, _) => {}
            ExprKind::Call { .. } if arguments_of(expr).len() == 1 && callee_of(expr)? == "__ldg" => {}
            _ => trail.is_linear = false,
        }
        Some(trail)
    }

    /// Whether this is the `a[i]` of `a[i][j]`, where the array's type does the scaling.
    fn is_row(&self, base: &'a Expr, axis: usize) -> bool {
        matches!(base.kind, ExprKind::Index { .. }) && self.varies_with(base, axis)
    }
}
