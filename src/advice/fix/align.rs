//! Aligns a struct, so that the compiler can move it in 8- or 16-byte words.

use super::data::{NewLayout, Relayout};
use super::editor::Editor;
use super::{Candidate, Subject, restrict};
use crate::advice::cause::arrays_passed;
use crate::front::ast::{Class, Item, ItemKind, Node};
use crate::front::{Field, Layout, LayoutKind};

/// Where the struct's size is a multiple of the new alignment already. The compiler can often join the
/// accesses only if it also knows that no store between them aliases them.
pub fn propose<'a>(subject: &'a Subject<'a>) -> Vec<Candidate> {
    let Some(record) = Record::of(subject) else { return Vec::new() };
    let align = 1 << record.layout.size.trailing_zeros().min(4);
    let candidate = |with_restrict: bool| {
        let also = if with_restrict { ", and mark the pointers `__restrict__`" } else { "" };
        subject.candidate(&format!("Align `{}` to {align} B{also}", record.name()), &mut |editor| {
            record.align(subject, editor, align)?;
            if with_restrict { restrict::mark(subject, editor) } else { Some(()) }
        })
    };
    [false, true]
        .into_iter()
        .filter(|_| align > u64::from(record.layout.align))
        .filter_map(candidate)
        .collect()
}

/// Where the struct must grow to be aligned.
pub fn widen<'a>(subject: &'a Subject<'a>) -> Vec<Candidate> {
    let Some(record) = Record::of(subject).filter(|record| record.layout.size < 16) else {
        return Vec::new();
    };
    let size = record.layout.size.next_power_of_two();
    let title = format!("Pad and align `{}` to {size} B", record.name());
    let relayout = Some(record.relayout(subject, NewLayout::Padded(size as usize)));
    let candidate = subject.candidate(&title, &mut |editor| record.align(subject, editor, size));
    Vec::from_iter(
        candidate.map(|candidate| Candidate { relayout, ..candidate }).filter(|_| size > record.layout.size),
    )
}

/// The struct that the target takes a part of.
pub struct Record<'a> {
    pub layout: &'a Layout,
    pub fields: &'a [Field],
    /// Absent for the library's, such as `float3`.
    pub class: Option<&'a Class>,
}

impl<'a> Record<'a> {
    pub fn of(subject: &Subject<'a>) -> Option<Self> {
        let layout = subject.case.record(subject.target)?;
        let LayoutKind::Record(fields) = &layout.kind else { return None };
        let mut found = None;
        subject.code.run.compiled.ast.walk(&mut |node| {
            if let Node::Item(Item { kind: ItemKind::Class(class), .. }) = node {
                let is_own =
                    |member: &Item| fields.first().is_some_and(|field| member.span.contains(field.span));
                found = class.members.iter().flatten().any(is_own).then_some(&**class).or(found);
            }
            matches!(node, Node::Item(_))
        });
        Some(Self { layout, fields, class: found })
    }

    pub fn name(&self) -> &'a str {
        &self.layout.spelling
    }

    fn align(&self, subject: &Subject, editor: &mut Editor, bytes: u64) -> Option<()> {
        let name = self.class?.path.span;
        match subject.text(name) {
            "struct" | "class" => editor.wrap(name, "", &format!(" __align__({bytes})")),
            _ => editor.wrap(name, &format!("__align__({bytes}) "), ""),
        }
    }

    /// A new layout for every buffer that some kernel takes as an array of this struct.
    pub fn relayout(&self, subject: &Subject, layout: NewLayout) -> Relayout {
        let run = subject.code.run;
        let passed = run.launches.iter().flat_map(|row| arrays_passed(run, &row.launch));
        let others = passed.filter(|(_, element)| element.spelling == self.layout.spelling);
        let arrays = others.map(|array| array.0).chain([subject.target.array]).collect();
        Relayout { arrays, record_bytes: self.layout.size as usize, layout }
    }
}
