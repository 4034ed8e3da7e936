//! Pads the rows of shared arrays, by the least that removes their conflicts.

use super::align::Record;
use super::editor::Editor;
use super::{Candidate, Subject};
use crate::access::{Request, Space};
use crate::advice::cause::Access;
use crate::advice::code::{Variable, arguments_of, is_one_word, operand, operands_of, root_of};
use crate::coalescer;
use crate::front::ast::{BinaryOp, Expr, ExprKind, ItemKind, Type, TypeKind};
use crate::ir::{Global, GlobalId};

/// No row is padded by more elements than this.
const MAX_PADDING: u64 = 16;

pub fn propose<'a>(subject: &'a Subject<'a>) -> Vec<Candidate> {
    SharedArray::edit_each(subject, "Pad the rows of", SharedArray::pad)
}

/// Adds a word to a struct with an even number of them.
pub fn record<'a>(subject: &'a Subject<'a>) -> Vec<Candidate> {
    let Some(record) = Record::of(subject).filter(|record| record.layout.align <= 8) else {
        return Vec::new();
    };
    Vec::from_iter(subject.candidate(
        &format!("Pad `{}` to an odd number of words", record.name()),
        &mut |editor| {
            let last = record
                .class?
                .members
                .iter()
                .flatten()
                .rfind(|member| matches!(member.kind, ItemKind::Variable(_)))?;
            let ty = if record.layout.align == 8 { "double" } else { "float" };
            editor.wrap(
                subject.with_comment(last.span),
                "",
                &format!("\n{ty} {};", editor.fresh(&["padding"])),
            )
        },
    ))
}

/// A `__shared__` array.
pub struct SharedArray<'a> {
    pub subject: &'a Subject<'a>,
    variable: &'a Variable<'a>,
    pub global: &'a Global,
    /// Where it starts in the block's shared memory.
    start: u64,
    accesses: Vec<&'a Access<'a>>,
}

impl<'a> SharedArray<'a> {
    /// Makes one kind of edit to every array with conflicts that it suits.
    pub fn edit_each(
        subject: &'a Subject<'a>,
        title: &str,
        edit: fn(&Self, &mut Editor) -> Option<()>,
    ) -> Vec<Candidate> {
        let layout = subject.code.run.replay(subject.case.index, 0, 0..0).shared_layout;
        let mut arrays: Vec<Self> =
            layout.iter().filter_map(|&(id, start)| Self::new(subject, id, start.into())).collect();
        arrays.dedup_by_key(|array| array.start);
        arrays.retain(|array| subject.candidate("", &mut |editor| edit(array, editor)).is_some());
        let names: Vec<String> = arrays.iter().map(|array| format!("`{}`", array.global.name)).collect();
        let title = format!("{title} {}", names.join(" and "));
        Vec::from_iter(
            subject.candidate(&title, &mut |editor| arrays.iter().try_for_each(|array| edit(array, editor))),
        )
    }

    /// `None` where it has no conflict.
    fn new(subject: &'a Subject<'a>, id: GlobalId, start: u64) -> Option<Self> {
        let global = &subject.code.run.module.globals[id];
        let end = if global.size == 0 { u64::MAX } else { start + global.size };
        let is_inside = |access: &&Access| {
            let first = access.measured.samples.first().and_then(|sample| sample.request.lanes().next());
            access.site.space == Space::Shared && first.is_some_and(|lane| (start..end).contains(&lane.1))
        };
        let accesses: Vec<_> = subject.case.accesses.iter().filter(is_inside).collect();
        let variable =
            subject.code.variables.iter().find(|each| {
                global.span.contains(each.ident.span) && each.ident.name == global.name.as_str()
            })?;
        accesses.iter().any(|access| access.fault.is_some()).then_some(Self {
            subject,
            variable,
            global,
            start,
            accesses,
        })
    }

    /// The first of some settings that is the cheapest, by the addresses that were observed. Each setting
    /// gives a new place to every element. `None` where none is cheaper than the array as it is.
    pub fn cheapest(
        &self,
        settings: &mut dyn Iterator<Item = u64>,
        place: &dyn Fn(u64, u64) -> u64,
    ) -> Option<u64> {
        let best = settings.min_by_key(|&setting| self.wavefronts(&|element| place(setting, element)))?;
        (self.wavefronts(&|element| place(best, element)) < self.wavefronts(&|element| element))
            .then_some(best)
    }

    fn wavefronts(&self, place: &dyn Fn(u64) -> u64) -> u64 {
        let size = u64::from(self.global.element_size.max(1));
        let moved = |address: u64| {
            let offset = address.wrapping_sub(self.start) % (1 << 32);
            place(offset / size) * size + offset % size
        };
        let cost = |request: &Request| {
            // A merged access falls apart where its elements are no longer aligned neighbours.
            let (width, last) = (u64::from(request.width), u64::from(request.width).saturating_sub(size));
            let holds = request
                .lanes()
                .all(|(_, at)| moved(at) % width == 0 && moved(at.wrapping_add(last)) == moved(at) + last);
            let piece = if holds { width } else { width.min(1 << size.trailing_zeros()) };
            let piece_at = |offset| Request {
                width: piece as u32,
                addresses: request.addresses.map(|at| moved(at.wrapping_add(offset))),
                ..*request
            };
            let pieces = (0..width).step_by(piece as usize).map(piece_at);
            pieces.map(|piece| coalescer::cost(self.subject.case.gpu, &piece).transactions).sum::<u64>()
        };
        let samples = self.accesses.iter().flat_map(|access| &access.measured.samples);
        samples.fold(0, |total: u64, sample| {
            total.saturating_add(sample.count.saturating_mul(cost(&sample.request)))
        })
    }

    /// The base and the index of every subscript of the array in the kernel.
    pub fn subscripts(&self) -> Vec<(&'a Expr, &'a Expr)> {
        let subscript = |expr: &'a Expr| match &expr.kind {
            ExprKind::Index { base, index } if root_of(base).is_some_and(|root| self.is_named_by(root)) => {
                Some((&**base, &**index))
            }
            _ => None,
        };
        self.subject.exprs().into_iter().filter_map(subscript).collect()
    }

    fn pad(&self, editor: &mut Editor) -> Option<()> {
        let (subject, extent) = (self.subject, last_extent(self.variable.ty)?);
        let [_, .., row] = self.global.dims[..] else { return self.pad_flat(editor, extent) };
        let text = subject.text(extent.span);
        let is_sum =
            matches!(extent.kind, ExprKind::Binary(op, ..) if op.precedence() >= BinaryOp::Add.precedence());
        let padded =
            format!("{} + {}", if is_sum { text.to_owned() } else { operand(text) }, self.padding(row)?);
        // A helper that takes the array declares the length of its rows again.
        let takes_it = |variable: &&Variable| {
            variable.parameter.is_some_and(|(function, position)| {
                let mut arguments = subject
                    .code
                    .calls_of(function.path.name().as_str())
                    .filter_map(|call| arguments_of(call).get(position));
                arguments.any(|argument| self.is_named_by(argument))
            })
        };
        let again =
            subject.code.variables.iter().filter(takes_it).filter_map(|variable| last_extent(variable.ty));
        again.chain([extent]).try_for_each(|extent| editor.replace(extent.span, &padded))
    }

    fn is_named_by(&self, name: &Expr) -> bool {
        self.subject.code.variable(name).is_some_and(|variable| variable.ident == self.variable.ident)
    }

    fn padding(&self, row: u64) -> Option<u64> {
        self.cheapest(&mut (1..=MAX_PADDING), &|padding, element| element + element / row.max(1) * padding)
    }

    /// In `tile[y * 32 + x]`, lengthens the 32.
    fn pad_flat(&self, editor: &mut Editor, extent: &'a Expr) -> Option<()> {
        let (subject, code) = (self.subject, self.subject.code);
        let worst = self.accesses.iter().find(|access| access.fault.is_some())?;
        let trail =
            code.trail(subject.written(worst)?, subject.case.lane_axis).filter(|trail| trail.is_linear)?;
        let [length] = trail.factors[..] else { return None };
        let row = worst.motion.thread[subject.case.lane_axis].unsigned_abs()
            / u64::from(self.global.element_size.max(1));
        let text = Some(subject.text(length.span)).filter(|text| is_one_word(text))?;
        let padded = format!("({text} + {})", self.padding(row)?);

        let factor_in = |product: &'a Expr| match operands_of(product, BinaryOp::Mul)[..] {
            [_] => None,
            ref factors => factors.iter().rev().copied().find(|factor| subject.is_same(factor, length)),
        };
        match factor_in(extent) {
            Some(factor) => editor.replace(factor.span, &padded)?,
            None => editor.replace(
                extent.span,
                &format!("{} / {text} * {padded}", operand(subject.text(extent.span))),
            )?,
        }
        let accesses = self.accesses.iter().filter_map(|access| subject.written(access));
        for index in self.subscripts().into_iter().map(|subscript| subscript.1).chain(accesses) {
            let parts = code.closure(index).into_iter().filter(|part| subject.body.span.contains(part.span));
            // An index that runs straight through the rows would land in the padding.
            let factors: Vec<&Expr> = parts.filter_map(factor_in).collect();
            factors.first()?;
            factors.iter().try_for_each(|factor| editor.replace(factor.span, &padded))?;
        }
        Some(())
    }
}

fn last_extent(ty: &Type) -> Option<&Expr> {
    let types = std::iter::successors(Some(ty), |ty| ty.inner());
    types
        .filter_map(|ty| if let TypeKind::Array(_, extent) = &*ty.kind { extent.as_ref() } else { None })
        .last()
}
