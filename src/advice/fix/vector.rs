//! Moves the neighbouring elements that a thread takes from a flat array as one vector.

use super::editor::Editor;
use super::records::{by_record, is_struct};
use super::tile::{Group, span_of};
use super::{Candidate, Subject};
use crate::access::AccessOp;
use crate::front::ast::{Node, Stmt, StmtKind};

pub fn propose<'a>(subject: &'a Subject<'a>) -> Vec<Candidate> {
    let groups = by_record(subject);
    Vec::from_iter(subject.candidate("Move each thread's elements as one vector", &mut |editor| {
        groups.iter().try_for_each(|group| {
            let name = group.name(subject, editor, &groups, "vector");
            vectorise(subject, editor, group, &name)
        })
    }))
}

fn vectorise(subject: &Subject, editor: &mut Editor, group: &Group, name: &str) -> Option<()> {
    let (lowest, expr) = group.first();
    let element = subject.code.element(expr).filter(|_| !is_struct(subject, expr))?;
    let bytes = lowest.motion.thread[0].unsigned_abs();
    let count = bytes.checked_div(element.size).filter(|count| matches!(count, 2 | 4) && bytes <= 16)?;
    let scalar = element.spelling.replace("unsigned ", "u");
    let (ty, first_element) = (format!("{scalar}{count}"), subject.text(expr.span));

    let span = span_of(std::slice::from_ref(group))?;
    let block = subject.code.nodes_around(span).into_iter().rev().find_map(|node| match node {
        Node::Stmt(Stmt { kind: StmtKind::Block(stmts), .. }) => Some(stmts),
        _ => None,
    })?;
    let mut statements = block.iter().filter(|stmt| stmt.span.end > span.start && stmt.span.start < span.end);
    let first = statements.next()?;
    let last = statements.next_back().unwrap_or(first);

    let is_overwritten = !group.has(AccessOp::Load) && group.members.len() as u64 == count;
    let value = if is_overwritten { String::new() } else { format!(" = *(const {ty}*)&{first_element}") };
    editor.precede(first.span, &format!("{ty} {name}{value};"))?;
    for (access, expr) in &group.members {
        let field = ["x", "y", "z", "w"]
            .get(((access.motion.address - lowest.motion.address) / element.size) as usize)?;
        editor.replace(expr.span, &format!("{name}.{field}"))?;
    }
    if group.has(AccessOp::Store) {
        editor.wrap(last.span, "", &format!("\n*({ty}*)&{first_element} = {name};"))?;
    }
    Some(())
}
