//! Weighs the faults that a run met against what only the source can tell.

use super::Run;
use crate::diagnostic::{Diagnostic, Severity};
use crate::front::ast::{Ast, Node, StmtKind};
use crate::source::Span;

/// Moves the world's faults to the run's diagnostics, and marks the run incomplete where they leave a gap.
pub fn settle(run: &mut Run, is_fragment: bool) {
    for mut fault in std::mem::take(&mut run.world.diagnostics) {
        match fault.code {
            // Loose statements come without the code that fills a tile, or the barriers around it.
            "unwritten-shared" | "race" if is_fragment => continue,
            // The machine sees only that threads ended without it, as they may after an early `return`.
            "partial-barrier" if is_conditional(&run.compiled.ast, fault.span) => {
                let message = "divergent barrier: some threads of the block go past it";
                let hint = "a GPU may hang here, or let threads through early: move it out of the condition";
                fault = Diagnostic::warning("divergent-barrier", fault.span, message).hint(hint);
            }
            "unknown-data" if has_unknown_addresses(run) => {
                (fault.severity, run.complete) = (Severity::Warning, false);
            }
            _ => {}
        }
        if run.inferred && fault.severity != Severity::Note {
            fault = fault
                .hint("the launch and its sizes are guesses; set your own if the kernel never meets these");
        }
        run.diagnostics.push(fault);
    }
    let leaves_a_gap = |each: &Diagnostic| each.is_error() || each.code.ends_with("-left-out");
    run.complete &= !run.diagnostics.iter().any(leaves_a_gap);
}

fn is_conditional(ast: &Ast, span: Span) -> bool {
    let mut found = false;
    ast.walk(&mut |node| {
        found |= matches!(node, Node::Stmt(stmt) if matches!(stmt.kind, StmtKind::If { .. }) && stmt.span.contains(span));
        !found
    });
    found
}

fn has_unknown_addresses(run: &Run) -> bool {
    let estimated =
        run.launches.iter().map(|each| &each.measurement).filter(|measurement| !measurement.exact);
    estimated.flat_map(|measurement| &measurement.accesses).any(|access| access.data_dependent)
}
