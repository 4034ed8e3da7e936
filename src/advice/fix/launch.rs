//! The launches of a kernel as they are written, with their grids and blocks.

use super::Subject;
use crate::advice::code::{AXES, arguments_of, callee_of, operand};
use crate::front::ast::{Expr, ExprKind, Init};

pub struct Written<'a> {
    pub grid: Dimensions<'a>,
    pub block: Dimensions<'a>,
    args: &'a [Expr],
}

impl<'a> Written<'a> {
    /// What it passes for one of the kernel's parameters.
    pub fn argument(&self, subject: &Subject, parameter: &Expr) -> Option<&'a Expr> {
        self.args.get(subject.code.variable(parameter)?.parameter?.1)
    }
}

/// A grid or a block.
pub struct Dimensions<'a> {
    /// As it stands between `<<<` and `>>>`.
    pub expr: &'a Expr,
    /// Whether that is the name of a `dim3`.
    is_named: bool,
    /// The extents that it was made from. Empty where they cannot be found.
    pub parts: Vec<&'a Expr>,
}

pub fn of_kernel<'a>(subject: &Subject<'a>) -> Vec<Written<'a>> {
    let written = |call: &'a Expr| {
        let ExprKind::Launch { config, args, .. } = &call.kind else { return None };
        let [grid, block] = [config.first()?, config.get(1)?].map(|expr| Dimensions::of(subject, expr));
        Some(Written { grid, block, args })
    };
    subject.code.calls_of(subject.kernel.path.name().as_str()).filter_map(written).collect()
}

impl<'a> Dimensions<'a> {
    fn of(subject: &Subject<'a>, expr: &'a Expr) -> Self {
        let code = subject.code;
        let variable = code
            .variable(expr)
            .filter(|variable| variable.ty.as_path().is_some_and(|path| path.name() == "dim3"));
        let made = |value: &'a Expr| match (&value.kind, arguments_of(value)) {
            (ExprKind::List(parts), _)
            | (ExprKind::Construct(..), [Expr { kind: ExprKind::List(parts), .. }]) => parts.iter().collect(),
            (ExprKind::Construct(..), parts) => parts.iter().collect(),
            (_, parts) if callee_of(value).is_some_and(|name| name == "dim3") => parts.iter().collect(),
            _ => vec![value],
        };
        let parts = match (
            code.value(expr),
            variable.and_then(|variable| variable.declared).map(|declared| &declared.init),
        ) {
            _ if variable.is_none() => made(expr),
            (Some(value), _) | (None, Some(Init::Braces(value))) => made(value),
            (None, Some(Init::Parens(parts))) => parts.iter().collect(),
            _ => Vec::new(),
        };
        Self { expr, is_named: variable.is_some(), parts }
    }

    /// The text of each extent, valid at the launch and safe beside any operator.
    pub fn extents(&self, subject: &Subject) -> [String; 3] {
        std::array::from_fn(|axis| match self.parts.get(axis) {
            _ if self.is_named => format!("{}.{}", subject.text(self.expr.span), AXES[axis]),
            Some(part) => operand(subject.text(part.span)),
            None => "1".into(),
        })
    }
}
