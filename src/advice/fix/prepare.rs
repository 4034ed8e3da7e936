//! Edits that take two steps: the text is first brought into a form that the usual remedies can work on.

use super::editor::{Editor, statements_of};
use super::{Candidate, Remedy, Subject, check, handover, records, remedies, rows, trial};
use crate::advice::cause::Case;
use crate::advice::code::{Code, builtin, operands_of, parts_of, replace_words, step_of};
use crate::front::ast::{BinaryOp, Expr, Loop, LoopKind, Node};

/// Lets a grid-stride loop be staged, by giving it the same number of turns in every thread of a block.
pub fn in_lockstep<'a>(subject: &'a Subject<'a>) -> Vec<Candidate> {
    let mut loops = subject.code.loops_around(subject.target.place());
    let even = loops.find_map(|each| subject.candidate("", &mut |editor| even_out(subject, editor, each)));
    even.and_then(|even| then(subject, &even, &[handover::reverse, records::propose, rows::propose]))
        .unwrap_or_default()
}

/// New lines do not fit among a paste's line numbers and entities, so such edits go to the repaired text.
pub fn repaired<'a>(subject: &'a Subject<'a>) -> Vec<Candidate> {
    let original = subject.code.run.sources.original();
    let source =
        subject.is_damaged().then(|| crate::input::repaired(original)).filter(|source| source != original);
    let repaired = source.map(|source| Candidate { source, ..Candidate::default() });
    repaired
        .and_then(|repaired| then(subject, &repaired, remedies(subject.target.cause())))
        .unwrap_or_default()
}

/// What some remedies propose for the same fault in a prepared text.
fn then(subject: &Subject, prepared: &Candidate, remedies: &[Remedy]) -> Option<Vec<Candidate>> {
    let run = trial::rerun(subject.code.run, prepared)?;
    let code = Code::new(&run);
    let case = Case::new(&code, check::counterpart(subject.code.run, &run, subject.case.index)?);
    let target = case.accesses.iter().find(|access| access.cause() == subject.target.cause())?;
    let subject = Subject::new(&case, target)?;
    Some(remedies.iter().flat_map(|propose| propose(&subject)).collect())
}

/// Counts the block's first element in the loop's head, and moves the thread's own into the body.
fn even_out<'a>(subject: &Subject<'a>, editor: &mut Editor, the_loop: &'a Loop) -> Option<()> {
    let code = subject.code;
    let LoopKind::For { cond: Some(test), .. } = &the_loop.kind else { return None };
    let step = step_of(the_loop)?;
    let counter = parts_of(Node::Expr(step)).into_iter().find(|part| code.loop_counted_by(part).is_some())?;
    let resolved = |expr: &'a Expr| std::iter::successors(Some(expr), |expr| code.value(expr)).take(4).last();
    let is_thread = |term: &&'a Expr| resolved(term).and_then(builtin) == Some(("threadIdx", 0));
    let (thread, block): (Vec<&Expr>, Vec<&Expr>) =
        operands_of(resolved(counter)?, BinaryOp::Add).into_iter().partition(is_thread);
    thread.first()?;

    let (name, base) = (subject.text(counter.span), editor.fresh(&["block", "start"]));
    let ty = subject.plain_type_text(code.variable(counter)?.ty);
    let terms: Vec<&str> = block.iter().map(|term| subject.text(term.span)).collect();
    let start = if terms.is_empty() { "0".into() } else { terms.join(" + ") };
    let [block_test, block_step] = [test, step]
        .map(|expr| replace_words(subject.text(expr.span), &|word| (word == name).then(|| base.clone())));
    let statements = statements_of(&the_loop.body);
    let body = editor.take(subject.with_comment(statements.first()?.span.to(statements.last()?.span)))?;
    let body = format!(
        "{ty} {name} = {base} + threadIdx.x;\n{}",
        editor.guarded(&[subject.text(test.span).into()], &body)
    );
    let head = format!("for ({ty} {base} = {start}; {block_test}; {block_step})");
    editor.replace(subject.with_comment(the_loop.head.to(the_loop.body.span)), &editor.block(&head, &body))
}
