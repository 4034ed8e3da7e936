//! Sets aside host code that cannot run. Its launches are still read for their shapes.

use super::draft::{Draft, insert, replace};
use crate::diagnostic::{Diagnostic, Severity};
use crate::front::Compiled;
use crate::front::ast::ItemKind;
use crate::source::{Edit, FileId};

/// What the names of such functions start with.
pub const SET_ASIDE: &str = "set_aside_";

/// Whether some kernel is sound, and the errors are all in host code or may come of what was not pasted.
/// If so, notes them.
pub fn can_do_without_main(draft: &mut Draft, compiled: &Compiled) -> bool {
    let errors = || compiled.diagnostics.iter().filter(|each| each.is_error());
    let in_kernel =
        |error: &Diagnostic| compiled.kernels.iter().any(|kernel| kernel.faults.errors.contains(error));
    let has_sound_kernel = compiled.kernels.iter().any(|kernel| kernel.faults.errors.is_empty());
    let Some(first) = errors().next().filter(|_| has_sound_kernel) else { return false };
    let message = "`main` was set aside and launches were inferred";
    let is_partial = super::lacks_header(compiled) || draft.text().contains("// ...");
    if is_partial && first.code != "syntax" {
        let message = format!("{message}: {}", first.message);
        draft.note(Diagnostic {
            severity: Severity::Warning,
            code: "main-left-out",
            message,
            ..first.clone()
        });
    } else if errors().any(in_kernel) {
        return false;
    } else {
        errors().for_each(|error| draft.note(error.clone()));
        draft.note(Diagnostic::note("main-left-out", first.span, message));
    }
    true
}

/// Returns whether it could.
pub fn rename_main(draft: &mut Draft, compiled: &Compiled) -> bool {
    let names = compiled.ast.definitions().into_iter().map(|function| function.path.span);
    let mains = names.filter(|&span| span.file == FileId::MAIN && draft.sources.snippet(span) == "main");
    draft.rewrite(mains.map(|span| replace(span.range(), format!("{SET_ASIDE}main"))).collect())
}

/// The edits that hide the functions which were set aside from the compiler.
pub fn hide(draft: &Draft, compiled: &Compiled) -> Vec<Edit> {
    let mut edits = Vec::new();
    for item in compiled.ast.items.iter().filter(|item| item.span.file == FileId::MAIN) {
        // A directive within it may matter to what follows, or be one half of a pair.
        let is_plain = !draft.sources.snippet(item.span).contains('#');
        if is_plain
            && matches!(&item.kind, ItemKind::Function(function) if function.path.name().as_str().starts_with(SET_ASIDE))
        {
            edits.push(insert(item.span.start as usize, "\n#if 0\n"));
            edits.push(insert(item.span.end as usize, "\n#endif\n"));
        }
    }
    edits
}
