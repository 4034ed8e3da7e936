//! Recognises forms of expressions, without knowing what their names mean.

use crate::front::ast::{BinaryOp, Expr, ExprKind, Loop, LoopKind, Name, Node, StmtKind, UnaryOp};

/// Every expression in a node, parents first.
pub fn parts_of(node: Node<'_>) -> Vec<&Expr> {
    let mut parts = Vec::new();
    node.walk(&mut |node| {
        if let Node::Expr(expr) = node {
            parts.push(expr);
        }
        true
    });
    parts
}

/// The name that an access starts from: `a` in `a[i].x` and in `*(a + i)`.
pub fn root_of(access: &Expr) -> Option<&Expr> {
    match &access.kind {
        ExprKind::Path(_) => Some(access),
        ExprKind::Index { base: inner, .. }
        | ExprKind::Member { base: inner, .. }
        | ExprKind::Paren(inner)
        | ExprKind::Cast(_, _, inner)
        | ExprKind::Unary(UnaryOp::Deref | UnaryOp::Address, inner)
        | ExprKind::Binary(BinaryOp::Add | BinaryOp::Sub, inner, _) => root_of(inner),
        ExprKind::Call { args, .. } if callee_of(access)? == "__ldg" => root_of(args.first()?),
        _ => None,
    }
}

pub const BUILTINS: [&str; 4] = ["threadIdx", "blockIdx", "blockDim", "gridDim"];
pub const AXES: [&str; 3] = ["x", "y", "z"];

/// `blockIdx.y` gives `("blockIdx", 1)`.
pub fn builtin(expr: &Expr) -> Option<(&'static str, usize)> {
    let ExprKind::Member { base, member, .. } = &expr.kind else { return None };
    let name = base.as_name()?.as_str();
    let axis = AXES.iter().position(|&axis| member.name() == axis)?;
    BUILTINS.contains(&name).then_some((name, axis))
}

pub fn callee_of(call: &Expr) -> Option<Name> {
    let (ExprKind::Call { callee, .. } | ExprKind::Launch { kernel: callee, .. }) = &call.kind else {
        return None;
    };
    if let ExprKind::Path(path) = &callee.kind { Some(path.name()) } else { None }
}

pub fn arguments_of(call: &Expr) -> &[Expr] {
    match &call.kind {
        ExprKind::Call { args, .. } | ExprKind::Launch { args, .. } => args,
        ExprKind::Construct(_, init) => init.exprs(),
        _ => &[],
    }
}

/// The step of a `for` loop, or the last statement of a `while` loop.
pub fn step_of(the_loop: &Loop) -> Option<&Expr> {
    match (&the_loop.kind, &the_loop.body.kind) {
        (LoopKind::For { step, .. }, _) => step.as_ref(),
        (LoopKind::While(_), StmtKind::Block(body)) => match &body.last()?.kind {
            StmtKind::Expr(last) => Some(last),
            _ => None,
        },
        _ => None,
    }
}

/// The name that an assignment or an increment changes.
pub fn target_of(expr: &Expr) -> Option<Name> {
    use UnaryOp::{PostDecrement, PostIncrement, PreDecrement, PreIncrement};
    match &expr.kind {
        ExprKind::Assign(_, target, _)
        | ExprKind::Unary(PreIncrement | PostIncrement | PreDecrement | PostDecrement, target) => {
            target.as_name()
        }
        _ => None,
    }
}

/// The terms of a sum, or the factors of a product, looking through parentheses.
pub fn operands_of(expr: &Expr, op: BinaryOp) -> Vec<&Expr> {
    match &expr.without_parens().kind {
        ExprKind::Binary(found, left, right) if *found == op => {
            [operands_of(left, op), operands_of(right, op)].concat()
        }
        _ => vec![expr],
    }
}
