//! Marks a kernel's pointers `__restrict__`, where every launch passes it distinct buffers.

use super::editor::Editor;
use super::{Candidate, Subject};
use crate::eval::memory::Window;
use crate::front::ast::TypeKind;
use crate::ir::Ty;
use crate::source::Span;

pub fn propose<'a>(subject: &'a Subject<'a>) -> Vec<Candidate> {
    Vec::from_iter(subject.candidate("Mark the pointers `__restrict__`", &mut |editor| mark(subject, editor)))
}

pub fn mark(subject: &Subject, editor: &mut Editor) -> Option<()> {
    let run = subject.code.run;
    let kernel = &run.module.functions[subject.case.launch.kernel];
    for row in run.launches.iter().filter(|row| run.module.functions[row.launch.kernel].span == kernel.span) {
        let pointers = kernel
            .params
            .iter()
            .zip(&row.launch.args)
            .filter(|(param, arg)| param.ty == Ty::Ptr && **arg != 0);
        let buffers: Vec<Window> = pointers.map(|(_, &arg)| Window::of(arg)).collect();
        if (1..buffers.len()).any(|index| buffers[..index].contains(&buffers[index])) {
            return None;
        }
    }
    for param in &subject.kernel.signature().params {
        if let (TypeKind::Pointer(_), Some(ident), false) =
            (&*param.ty.kind, param.ident, param.ty.is_restrict)
        {
            let is_tight = subject.text(Span { end: ident.span.start, ..param.span }).ends_with('*');
            editor.wrap(ident.span, if is_tight { " __restrict__ " } else { "__restrict__ " }, "")?;
        }
    }
    Some(())
}
