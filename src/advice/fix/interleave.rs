//! Turns a chunk for each thread into a loop in which neighbouring threads take neighbouring elements.

use super::editor::{Editor, statements_of};
use super::{Candidate, Subject};
use crate::advice::code::{Variable, Walk, arguments_of, builtin, callee_of, operand, operands_of, parts_of};
use crate::front::ast::{BinaryOp, Expr, ExprKind, Node};
use crate::source::Span;

const TITLE: &str = "Interleave the threads' elements";
/// How many guesses at the array's length are tried.
const MAX_LIMITS: usize = 2;

pub fn propose<'a>(subject: &'a Subject<'a>) -> Vec<Candidate> {
    let Some(chunks) = Chunks::new(subject) else { return Vec::new() };
    let mut candidates = Vec::new();
    for limit in chunks.limits().into_iter().take(MAX_LIMITS) {
        candidates.extend(
            subject.candidate("Use a grid-stride loop", &mut |editor| chunks.stride_the_grid(editor, limit)),
        );
    }
    let size = operand(subject.text(chunks.size.span));
    let thread = subject.text(chunks.thread.span);
    let start = if chunks.is_across_grid {
        format!("blockIdx.x * blockDim.x * {size} + threadIdx.x")
    } else {
        thread.into()
    };
    candidates
        .extend(subject.candidate(TITLE, &mut |editor| chunks.interleave(editor, &start, "blockDim.x")));
    if let Some(count) = chunks.thread_count() {
        candidates.extend(subject.candidate(TITLE, &mut |editor| chunks.interleave(editor, thread, &count)));
    }
    candidates
}

/// Chunks that start at `thread * size`.
struct Chunks<'a> {
    subject: &'a Subject<'a>,
    product: &'a Expr,
    thread: &'a Expr,
    size: &'a Expr,
    /// Whether `thread` counts across the grid, rather than within a block.
    is_across_grid: bool,
    /// The loops that walk them.
    walks: Vec<Walk<'a>>,
}

impl<'a> Chunks<'a> {
    fn new(subject: &'a Subject<'a>) -> Option<Self> {
        let (code, case) = (subject.code, subject.case);
        let product = code
            .trail(subject.written(subject.target)?, 0)?
            .product
            .filter(|_| case.walks_own_slice(subject.target))?;
        let ExprKind::Binary(_, left, right) = &product.kind else { return None };
        let (thread, size) =
            if code.varies_with(left, 0) { (&**left, &**right) } else { (&**right, &**left) };
        let is_across_grid = code.find(thread, &|part| builtin(part) == Some(("blockIdx", 0))).is_some();
        let mut walks: Vec<Walk> = Vec::new();
        for access in case.accesses.iter().filter(|access| case.walks_own_slice(access)) {
            let walk = subject.written(access).and_then(|expr| code.walk(expr));
            walks.extend(walk.filter(|walk| walks.iter().all(|old| old.head != walk.head)));
        }
        (!walks.is_empty()).then_some(Self { subject, product, thread, size, is_across_grid, walks })
    }

    /// Whether a loop's counter runs over the elements themselves, rather than from 0.
    fn counts_elements(&self, walk: &Walk<'a>) -> bool {
        self.subject.code.varies_with(walk.start, 0)
    }

    /// Whether an expression is a place within a thread's chunk.
    fn is_own(&self, expr: &'a Expr) -> bool {
        self.subject.code.find(expr, &|part| self.subject.is_same(part, self.product)).is_some()
    }

    /// What the array's length may be: a bound on the loop, or what the chunk's size is a share of.
    fn limits(&self) -> Vec<&'a str> {
        let (subject, code) = (self.subject, self.subject.code);
        if !self.is_across_grid || !self.walks.iter().all(|walk| self.counts_elements(walk)) {
            return Vec::new();
        }
        let mut limits = Vec::new();
        for part in subject.exprs() {
            let compared = match &part.kind {
                ExprKind::Binary(op, left, right) if op.is_comparison() => vec![&**left, &**right],
                ExprKind::Call { .. } if callee_of(part).is_some_and(|name| name == "min") => {
                    arguments_of(part).iter().collect()
                }
                _ => continue,
            };
            if compared.iter().any(|side| self.is_own(side)) {
                limits.extend(compared.into_iter().filter(|side| !code.varies_with(side, 0)));
            }
        }
        let is_leaf = |part: &&Expr| !matches!(part.kind, ExprKind::Paren(_) | ExprKind::Binary(..));
        let share = code.value(self.size).into_iter().flat_map(|value| parts_of(Node::Expr(value)));
        limits.extend(share.filter_map(|part| match &part.kind {
            ExprKind::Binary(BinaryOp::Div, whole, _) => {
                parts_of(Node::Expr(whole)).into_iter().find(is_leaf)
            }
            _ => None,
        }));
        let mut texts: Vec<&str> = limits.into_iter().map(|limit| subject.text(limit.span)).collect();
        texts.dedup();
        texts
    }

    /// `count` in a guard `thread < count`.
    fn thread_count(&self) -> Option<String> {
        let subject = self.subject;
        subject.guards(subject.body.span, subject.target.site.loc.span).iter().find_map(|guard| match &guard
            .test
            .kind
        {
            ExprKind::Binary(_, left, right) if subject.is_same(left, self.thread) => {
                Some(operand(subject.text(right.span)))
            }
            _ => None,
        })
    }

    fn stride_the_grid(&self, editor: &mut Editor, limit: &str) -> Option<()> {
        let subject = self.subject;
        let mut gone = Vec::new();
        for walk in &self.walks {
            let counter = subject.text(walk.counter.span);
            editor.replace(walk.start.span, subject.text(self.thread.without_parens().span))?;
            editor.replace(walk.test.span, &format!("{counter} < {limit}"))?;
            editor.replace(walk.step.span, &format!("{counter} += gridDim.x * blockDim.x"))?;
            gone.extend([walk.start.span, walk.test.span]);
        }
        for variable in
            subject.code.variables.iter().rev().filter(|variable| variable.scope == subject.body.span)
        {
            if let Some(statements) = self.statements_if_unused(variable, &gone) {
                statements.iter().try_for_each(|&span| editor.remove(span))?;
                gone.extend(statements);
            }
        }
        Some(())
    }

    /// The statements that declare and set a variable, where only code that is gone used it.
    fn statements_if_unused(&self, variable: &Variable, gone: &[Span]) -> Option<Vec<Span>> {
        let (subject, code) = (self.subject, self.subject.code);
        let is_it = |expr: &Expr| code.variable(expr).is_some_and(|found| found.ident == variable.ident);
        let mut own = vec![variable.statement];
        for stmt in statements_of(subject.body) {
            let targets = parts_of(Node::Stmt(stmt)).into_iter().filter_map(|part| match &part.kind {
                ExprKind::Assign(_, target, _) => Some(is_it(target)),
                _ => None,
            });
            own.extend((targets.reduce(|a, b| a && b) == Some(true)).then_some(stmt.span));
        }
        let uses: Vec<&Expr> = subject.exprs().into_iter().filter(|expr| is_it(expr)).collect();
        let is_alone =
            code.variables.iter().filter(|other| other.statement == variable.statement).count() == 1;
        let is_kept = |expr: &&Expr| {
            self.thread.span.contains(expr.span)
                || !gone.iter().chain(&own).any(|span| span.contains(expr.span))
        };
        (variable.declared.is_some() && is_alone && !uses.is_empty() && !uses.iter().any(is_kept))
            .then_some(own)
    }

    /// Starts each thread at `start`, and moves it on by `step`.
    fn interleave(&self, editor: &mut Editor, start: &str, step: &str) -> Option<()> {
        let (subject, code) = (self.subject, self.subject.code);
        let (size, scale) = (operand(subject.text(self.size.span)), format!(" * {step}"));
        let (by_element, from_zero): (Vec<&Walk>, Vec<&Walk>) =
            self.walks.iter().partition(|walk| self.counts_elements(walk));
        let is_counter = |expr: &Expr| {
            code.loop_counted_by(expr.without_parens())
                .is_some_and(|each| from_zero.iter().any(|walk| walk.head == each.head))
        };
        for expr in subject.exprs() {
            match &expr.kind {
                ExprKind::Binary(BinaryOp::Mul, ..) if subject.is_same(expr, self.product) => {
                    editor.replace(expr.span, start)?
                }
                // The start of the next thread's chunk, as the end of this one's.
                ExprKind::Binary(BinaryOp::Mul, left, right)
                    if !by_element.is_empty()
                        && code.varies_with(left, 0)
                        && subject.is_same(right, self.size) =>
                {
                    editor.replace(expr.span, &format!("{start} + {size}{scale}"))?;
                }
                ExprKind::Binary(BinaryOp::Add, ..) if self.is_own(expr) => {
                    let mut offsets = operands_of(expr, BinaryOp::Add)
                        .into_iter()
                        .filter(|term| is_counter(term) || subject.is_same(term, self.size));
                    offsets.try_for_each(|term| editor.wrap(term.span, "", &scale))?;
                }
                ExprKind::Index { base, index } if self.is_own(base) && is_counter(index) => {
                    editor.wrap(index.span, "", &scale)?
                }
                _ => {}
            }
        }
        by_element.iter().try_for_each(|walk| {
            editor.replace(walk.step.span, &format!("{} += {step}", subject.text(walk.counter.span)))
        })
    }
}
