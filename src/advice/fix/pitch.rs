//! Pads the rows of matrices in global memory, so that each starts on a boundary.

use super::data::{NewLayout, Relayout};
use super::editor::{Editor, statements_of};
use super::{Candidate, Subject, launch};
use crate::advice::cause::Access;
use crate::advice::code::{
    arguments_of, builtin, callee_of, is_one_word, operand, operands_of, parts_of, root_of,
};
use crate::front::ast::{BinaryOp, Expr, ExprKind, Name, Node};

/// Rows are padded to a line, which suits every GPU.
const BOUNDARY: u64 = 128;

pub fn propose<'a>(subject: &'a Subject<'a>) -> Vec<Candidate> {
    let Some(pitch) = Pitch::new(subject).filter(|_| !subject.code.run.inferred) else { return Vec::new() };
    let candidate =
        subject.candidate(&format!("Pad each row to a multiple of {BOUNDARY} B"), &mut |editor| {
            let name = editor.fresh(&["pitch"]);
            pitch.in_kernel(editor, &name)?;
            pitch.on_host(editor, &name)
        });
    let arrays = pitch.accesses.iter().map(|access| access.array).collect();
    let layout = NewLayout::Padded(pitch.row_bytes.next_multiple_of(BOUNDARY) as usize);
    let relayout = Some(Relayout { arrays, record_bytes: pitch.row_bytes as usize, layout });
    Vec::from_iter(candidate.map(|candidate| Candidate { relayout, ..candidate }))
}

struct Pitch<'a> {
    subject: &'a Subject<'a>,
    /// The `width` of `y * width + x`.
    width: &'a Expr,
    row_bytes: u64,
    element_bytes: u64,
    /// All that step from row to row by it.
    accesses: Vec<&'a Access<'a>>,
}

impl<'a> Pitch<'a> {
    fn new(subject: &'a Subject<'a>) -> Option<Self> {
        let (code, target) = (subject.code, subject.target);
        let element_bytes =
            Some(subject.case.record_bytes(target)).filter(|bytes| BOUNDARY.is_multiple_of(*bytes))?;
        let row_bytes = Some(target.motion.row_bytes(BOUNDARY / 2)?)
            .filter(|&bytes| bytes > element_bytes && bytes < 1 << 30)?;
        let is_fixed = |expr: &&'a Expr| {
            let moves = |part: &Expr| builtin(part).is_some() || code.loop_counted_by(part).is_some();
            is_one_word(subject.text(expr.span)) && code.find(expr, &moves).is_none()
        };
        let factors = |access: &Access<'a>| {
            let products =
                index_parts(subject, access).into_iter().map(|part| operands_of(part, BinaryOp::Mul));
            products.filter(|factors| factors.len() > 1).flat_map(|factors| factors.into_iter().rev())
        };
        let width = factors(target).find(is_fixed)?;
        let uses_width = |access: &&Access<'a>| {
            access.is_global() && factors(access).any(|factor| subject.is_same(factor, width))
        };
        Some(Self {
            subject,
            width,
            row_bytes,
            element_bytes,
            accesses: subject.case.accesses.iter().filter(uses_width).collect(),
        })
    }

    fn declaration(&self, name: &str, width: &str) -> String {
        let elements = BOUNDARY / self.element_bytes;
        format!("const int {name} = ({width} + {}) / {elements} * {elements};", elements - 1)
    }

    fn in_kernel(&self, editor: &mut Editor, name: &str) -> Option<()> {
        let subject = self.subject;
        for part in self.accesses.iter().flat_map(|access| index_parts(subject, access)) {
            let operands = match &part.kind {
                ExprKind::Binary(BinaryOp::Mul, left, right) => vec![left, right],
                ExprKind::Binary(BinaryOp::Add | BinaryOp::Sub, _, right) => vec![right],
                _ => continue,
            };
            operands
                .iter()
                .filter(|each| subject.is_same(each, self.width))
                .try_for_each(|each| editor.replace(each.span, name))?;
        }
        editor.precede(
            statements_of(subject.body).first()?.span,
            &self.declaration(name, subject.text(self.width.span)),
        )
    }

    /// Enlarges the buffers' allocations, and copies them row by row.
    fn on_host(&self, editor: &mut Editor, name: &str) -> Option<()> {
        let (subject, code) = (self.subject, self.subject.code);
        let launches = launch::of_kernel(subject);

        let width =
            operand(subject.text(launches.first()?.argument(subject, self.width).unwrap_or(self.width).span));
        let mut buffers: Vec<Name> = Vec::new();
        for access in &self.accesses {
            let parameter = std::iter::successors(root_of(access.expr?), |root| root_of(code.value(root)?))
                .take(4)
                .last()?;
            buffers
                .extend(launches.iter().filter_map(|launch| launch.argument(subject, parameter)?.as_name()));
        }
        let is_buffer = |arg: &Expr| {
            parts_of(Node::Expr(arg))
                .iter()
                .any(|part| part.as_name().is_some_and(|name| buffers.contains(&name)))
        };
        let element = format!("sizeof({})", code.element(subject.target.expr?)?.spelling);
        let mut first = None;
        for &call in &code.calls {
            match (callee_of(call).map(Name::as_str), arguments_of(call)) {
                (Some("cudaMalloc"), [buffer, size]) | (Some("cudaMemset"), [buffer, _, size])
                    if is_buffer(buffer) =>
                {
                    first.get_or_insert(call.span);
                    editor.replace(
                        size.span,
                        &format!("{} / {width} * {name}", operand(subject.text(size.span))),
                    )?;
                }
                (Some("cudaMemcpy"), [to, from, size, kind]) if is_buffer(to) || is_buffer(from) => {
                    let [to, from] = [to, from].map(|arg| {
                        format!(
                            "{}, {} * {element}",
                            subject.text(arg.span),
                            if is_buffer(arg) { name } else { &width }
                        )
                    });
                    let (row, size, kind) = (
                        format!("{width} * {element}"),
                        operand(subject.text(size.span)),
                        subject.text(kind.span),
                    );
                    editor.replace(
                        call.span,
                        &format!("cudaMemcpy2D({to}, {from}, {row}, {size} / ({row}), {kind})"),
                    )?;
                }
                _ => {}
            }
        }
        let first = first?;
        let statement = statements_of(code.function_around(first)?.block()?)
            .iter()
            .find(|stmt| stmt.span.contains(first))?;
        editor.precede(statement.span, &self.declaration(name, &width))
    }
}

/// The parts of an access, and of the kernel's variables that feed it, outermost first.
fn index_parts<'a>(subject: &Subject<'a>, access: &Access<'a>) -> Vec<&'a Expr> {
    let parts = subject.written(access).map(|expr| subject.code.closure(expr)).unwrap_or_default();
    parts.into_iter().filter(|part| subject.body.span.contains(part.span)).collect()
}
