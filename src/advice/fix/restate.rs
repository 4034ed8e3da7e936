//! Writes code in which one thread does an access on behalf of another.
//!
//! The variables that the access depends on are declared again in an inner scope, with the other thread's
//! index in place of `threadIdx`. They shadow the outer ones, so the access and its guards keep their text.

use super::Subject;
use super::editor::statements_of;
use crate::advice::code::{Variable, builtin, operand, operands_of, parts_of, replace_words};
use crate::front::ast::{BinaryOp, Expr, ExprKind, Ident, Node, Stmt, StmtKind, Type, TypeKind, UnaryOp};
use crate::source::Span;

/// More variables than this would make no small edit.
const MAX_VARIABLES: usize = 16;
pub const OWN_THREAD: [&str; 2] = ["threadIdx.x", "threadIdx.y"];

/// Whose place a thread takes.
pub struct Proxy<'a> {
    pub subject: &'a Subject<'a>,
    /// What stands for `threadIdx.x` and `threadIdx.y`.
    pub thread: [String; 2],
    /// A loop's counter, and what is added to its first value.
    pub counter: Option<(Ident, String)>,
    /// Variables that were set before this statement are in scope.
    pub place: Span,
}

impl<'a> Proxy<'a> {
    pub fn text(&self, text: &str) -> String {
        replace_words(text, &|word| {
            Some(self.thread[OWN_THREAD.iter().position(|&own| own == word)?].clone())
        })
    }

    /// Declarations of the variables that some expressions need, one to a line.
    pub fn declarations(&self, exprs: &[&'a Expr]) -> Option<Vec<String>> {
        let code = self.subject.code;
        let mut needed: Vec<(&Variable, &Expr)> = Vec::new();
        let mut pending: Vec<&Expr> = exprs.to_vec();
        while let Some(expr) = pending.pop() {
            for name in parts_of(Node::Expr(expr)) {
                let Some(variable) = code.variable(name) else { continue };
                if needed.iter().any(|old| old.0.ident == variable.ident) || self.is_usable(name, variable) {
                    continue;
                }
                let value =
                    code.value(name).filter(|value| !reads_memory(value) && !code.is_updated(variable))?;
                if needed.len() == MAX_VARIABLES
                    || code.loop_counted_by(name).is_some() && !self.is_counter(variable)
                {
                    return None;
                }
                needed.push((variable, value));
                pending.push(value);
            }
        }
        crate::sort::by_key(&mut needed, |(_, value)| value.span.start);
        Some(needed.iter().map(|(variable, value)| self.declaration(variable, value)).collect())
    }

    fn declaration(&self, variable: &Variable, value: &Expr) -> String {
        let mut value = self.text(self.subject.text(value.span));
        if let Some((_, offset)) = self.counter.as_ref().filter(|_| self.is_counter(variable)) {
            value = if value == "0" { offset.clone() } else { format!("{value} + {offset}") };
        }
        format!("{} {} = {value};", self.subject.type_text(variable.ty), variable.ident.name)
    }

    fn is_counter(&self, variable: &Variable) -> bool {
        self.counter.as_ref().is_some_and(|counter| counter.0 == variable.ident)
    }

    /// Whether a variable is in scope, and has the same value for the other thread.
    fn is_usable(&self, name: &'a Expr, variable: &Variable) -> bool {
        let code = self.subject.code;
        let Some(value) = code.value(name).filter(|_| self.subject.body.span.contains(variable.scope)) else {
            return true;
        };
        let changes = |part: &Expr| {
            let is_replaced = matches!(builtin(part), Some(("threadIdx", axis @ ..2)) if self.thread[axis] != OWN_THREAD[axis]);
            is_replaced || code.variable(part).is_some_and(|variable| self.is_counter(variable))
        };
        variable.scope.contains(self.place)
            && value.span.end <= self.place.start
            && code.find(name, &changes).is_none()
    }

    /// A statement about an access, after the declarations that it needs and under the access's guards.
    pub fn statement(&self, access: &'a Expr, guards: &[Guard<'a>], statement: &str) -> Option<String> {
        let exprs: Vec<&Expr> = guards.iter().map(|guard| guard.test).chain([access]).collect();
        let tests: Vec<String> = guards.iter().map(|guard| self.text(&guard.text(self.subject))).collect();
        let head = if tests.is_empty() { String::new() } else { format!("if ({}) ", tests.join(" && ")) };
        Some([self.declarations(&exprs)?, vec![head + statement]].concat().join("\n"))
    }
}

pub fn reads_memory(expr: &Expr) -> bool {
    let mut reads = false;
    Node::Expr(expr).walk(&mut |node| {
        let Node::Expr(part) = node else { return false };
        reads |= matches!(
            part.kind,
            ExprKind::Index { .. }
                | ExprKind::Unary(UnaryOp::Deref, _)
                | ExprKind::Member { arrow: true, .. }
        );
        !matches!(part.kind, ExprKind::Unary(UnaryOp::Address, _))
    });
    reads
}

/// One of the conditions under which something runs.
#[derive(Clone, Copy)]
pub struct Guard<'a> {
    pub test: &'a Expr,
    /// What the test must give.
    pub outcome: bool,
}

impl<'a> Guard<'a> {
    /// What must all hold for a test to have an outcome.
    pub fn split(test: &'a Expr, outcome: bool) -> Vec<Self> {
        let parts = operands_of(test, if outcome { BinaryOp::And } else { BinaryOp::Or });
        parts.into_iter().map(|test| Self { test: test.without_parens(), outcome }).collect()
    }

    /// What holds after a statement such as `if (i >= n) return;`.
    pub fn after_exit(stmt: &'a Stmt) -> Option<Vec<Self>> {
        let StmtKind::If { cond, then, otherwise: None, .. } = &stmt.kind else { return None };
        let [only] = statements_of(then) else { return None };
        matches!(only.kind, StmtKind::Return(None) | StmtKind::Continue | StmtKind::Break)
            .then(|| Self::split(&cond.test, false))
    }

    /// Safe beside `&&`.
    pub fn text(&self, subject: &Subject) -> String {
        let text = subject.text(self.test.span);
        let opposite = |op| match op {
            BinaryOp::Lt => ">=",
            BinaryOp::Le => ">",
            BinaryOp::Gt => "<=",
            BinaryOp::Ge => "<",
            BinaryOp::Eq => "!=",
            _ => "==",
        };
        match &self.test.kind {
            ExprKind::Binary(op, ..) if self.outcome && op.is_comparison() => text.to_owned(),
            ExprKind::Binary(op, left, right) if op.is_comparison() && left.span != right.span => {
                format!("{} {} {}", subject.text(left.span), opposite(*op), subject.text(right.span))
            }
            _ => format!("{}{}", if self.outcome { "" } else { "!" }, operand(text)),
        }
    }
}

impl<'a> Subject<'a> {
    /// The guards between a statement and an access within it, but for those that read memory.
    pub fn guards(&self, within: Span, access: Span) -> Vec<Guard<'a>> {
        let mut guards = Vec::new();
        for node in self.code.nodes_around(access).into_iter().filter(|node| within.contains(node.span())) {
            match node {
                Node::Stmt(Stmt { kind: StmtKind::Block(stmts), .. }) => {
                    let earlier = stmts.iter().take_while(|stmt| stmt.span.end <= access.start);
                    guards.extend(earlier.filter_map(Guard::after_exit).flatten());
                }
                Node::Stmt(Stmt { kind: StmtKind::If { cond, then, otherwise, .. }, .. }) => {
                    let arm = [Some(then), otherwise.as_ref()]
                        .iter()
                        .position(|arm| arm.is_some_and(|arm| arm.span.contains(access)));
                    guards.extend(arm.into_iter().flat_map(|arm| Guard::split(&cond.test, arm == 0)));
                }
                Node::Expr(Expr { kind: ExprKind::Conditional { cond, then, .. }, .. })
                    if cond.span.end <= access.start =>
                {
                    guards.extend(Guard::split(cond, then.span.contains(access)));
                }
                _ => {}
            }
        }
        guards.retain(|guard| {
            self.code
                .find(guard.test, &|part| self.body.span.contains(part.span) && reads_memory(part))
                .is_none()
        });
        guards
    }

    /// A type as it is written, without storage or `__restrict__`.
    pub fn type_text(&self, ty: &Type) -> String {
        match &*ty.kind {
            TypeKind::Pointer(inner) => self.type_text(inner) + "*",
            TypeKind::Reference(inner) => self.type_text(inner) + "&",
            _ => format!("{}{}", if ty.is_const { "const " } else { "" }, self.plain_type_text(ty)),
        }
    }

    /// What is left of a type without pointers, extents and qualifiers.
    pub fn plain_type_text(&self, ty: &Type) -> String {
        const QUALIFIERS: [&str; 7] =
            ["const", "constexpr", "volatile", "static", "extern", "register", "inline"];
        let is_qualifier =
            |word: &&str| QUALIFIERS.contains(word) || word.starts_with("__") && word.ends_with("__");
        let words = self.text(ty.innermost().span).split_whitespace().filter(|word| !is_qualifier(word));
        words.collect::<Vec<_>>().join(" ")
    }
}
