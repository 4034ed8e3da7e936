//! Edits that take two steps: the text is first brought into a form that the usual remedies can work on.

use super::editor::{Editor, statements_of};
use super::{
    Candidate, Remedy, Subject, check, handover, interleave, launch, records, remedies, rows, trial,
};
use crate::advice::cause::Case;
use crate::advice::code::{
    Code, arguments_of, builtin, callee_of, operand, operands_of, parts_of, replace_words, step_of,
};
use crate::front::ast::{BinaryOp, Expr, ExprKind, Loop, LoopKind, Node, StmtKind};

/// Lets a grid-stride loop be staged, by giving it the same number of turns in every thread of a block.
pub fn in_lockstep<'a>(subject: &'a Subject<'a>) -> Vec<Candidate> {
    let mut loops = subject.code.loops_around(subject.target.place());
    let even = loops.find_map(|each| subject.candidate("", &mut |editor| even_out(subject, editor, each)));
    even.and_then(|even| then(subject, &even, &[handover::reverse, records::propose, rows::propose]))
        .unwrap_or_default()
}

/// Moves a helper's code into the kernel, where its loops and accesses can be edited for this one use.
pub fn inlined<'a>(subject: &'a Subject<'a>) -> Vec<Candidate> {
    let inlined = subject.candidate("", &mut |editor| inline(subject, editor));
    let usual: [Remedy; 4] = [handover::reverse, handover::transpose, interleave::propose, rows::propose];
    inlined.and_then(|inlined| then(subject, &inlined, &usual)).unwrap_or_default()
}

/// Gives a transposition over a flat index square blocks, which can then hold a tile.
pub fn in_squares<'a>(subject: &'a Subject<'a>) -> Vec<Candidate> {
    let squared = subject.candidate("", &mut |editor| square(subject, editor));
    squared.and_then(|squared| then(subject, &squared, &[handover::transpose])).unwrap_or_default()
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

/// Puts the body of the helper that holds the target before the statement that calls it.
fn inline(subject: &Subject, editor: &mut Editor) -> Option<()> {
    let (code, loc) = (subject.code, subject.target.site.loc);
    let helper = code.function_around(loc.span)?;
    let call = code
        .calls
        .iter()
        .find(|call| call.span == loc.call && callee_of(call) == Some(helper.path.name()))?;
    let statement =
        code.nodes_around(call.span).into_iter().rfind(|node| matches!(node, Node::Stmt(_)))?.span();

    let mut lines = Vec::new();
    for (param, argument) in helper.signature().params.iter().zip(arguments_of(call)) {
        let (name, value) = (param.ident?.name, subject.text(argument.span));
        lines.extend((name != value).then(|| format!("{} {name} = {value};", subject.type_text(&param.ty))));
    }
    let (last, rest) = statements_of(helper.block()?).split_last()?;
    for stmt in rest {
        lines.push(editor.take(subject.with_comment(stmt.span))?);
    }
    let StmtKind::Return(Some(value)) = &last.kind else {
        lines.push(editor.take(subject.with_comment(last.span))?);
        return editor.replace(statement, &editor.block("", &lines.join("\n")));
    };
    let result = editor.fresh(&["result"]);
    lines.push(format!("{result} = {};", subject.text(value.span)));
    editor.replace(call.span, &result)?;
    let (ty, body, user) = (
        subject.type_text(&helper.signature().result),
        editor.block("", &lines.join("\n")),
        editor.take(statement)?,
    );
    editor.replace(statement, &format!("{ty} {result};\n{body}\n{user}"))
}

/// Where `i % width` gives the column, computes `i` from a 2D launch over rows of that width.
fn square<'a>(subject: &Subject<'a>, editor: &mut Editor) -> Option<()> {
    let code = subject.code;
    let remainder = code.find(subject.written(subject.target)?, &|part| {
        matches!(part.kind, ExprKind::Binary(BinaryOp::Rem, ..))
    })?;
    let ExprKind::Binary(_, index, width) = &remainder.kind else { return None };
    let (x, y, columns) = (editor.fresh(&["x"]), editor.fresh(&["y"]), operand(subject.text(width.span)));
    let lines = format!(
        "int {x} = blockIdx.x * blockDim.x + threadIdx.x;\nint {y} = blockIdx.y * blockDim.y + threadIdx.y;\nif ({x} >= {columns}) return;"
    );
    editor.precede(code.variable(index)?.statement, &lines)?;
    editor.replace(code.value(index)?.span, &format!("{y} * {columns} + {x}"))?;
    for launch in launch::of_kernel(subject) {
        let columns = operand(subject.text(launch.argument(subject, width).unwrap_or(width).span));
        let [[blocks, ..], [threads, ..]] = [&launch.grid, &launch.block].map(|each| each.extents(subject));
        editor.replace(
            launch.grid.expr.span,
            &format!("dim3(({columns} + 15) / 16, ({blocks} * {threads} / {columns} + 15) / 16)"),
        )?;
        editor.replace(launch.block.expr.span, "dim3(16, 16)")?;
    }
    Some(())
}
