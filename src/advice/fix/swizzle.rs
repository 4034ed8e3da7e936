//! Permutes each row of a shared array by its number, which spreads a column over the banks and takes no room.

use super::editor::Editor;
use super::pad::SharedArray;
use super::{Candidate, Subject};
use crate::advice::code::operand;
use crate::coalescer;
use crate::front::ast::{ExprKind, Item, ItemKind, Node};

pub fn propose<'a>(subject: &'a Subject<'a>) -> Vec<Candidate> {
    SharedArray::edit_each(subject, "Swizzle the index of", |array, editor| match array.global.dims[..] {
        [_, row] => by_row(array, editor, row.max(1)),
        _ => flat(array, editor),
    })
}

/// How many elements it takes to cover all the banks.
fn elements_across_banks(array: &SharedArray) -> u64 {
    let gpu = array.subject.case.gpu;
    let bytes = coalescer::bank_count(gpu) * coalescer::bank_bytes(gpu);
    (bytes / array.global.element_size.clamp(4, bytes).next_power_of_two()).into()
}

/// `tile[y][x]` becomes `tile[y][x ^ (y % 32)]`. Short rows that lie side by side in the banks count as one.
fn by_row(array: &SharedArray, editor: &mut Editor, length: u64) -> Option<()> {
    let span = elements_across_banks(array).min(1 << length.trailing_zeros());
    let rows = array.cheapest(&mut (0..5).map(|shift| 1 << shift), &|rows, element| {
        element ^ (element / length / rows % span)
    })?;
    let divisor = if rows == 1 { String::new() } else { format!(" / {rows}") };
    for (base, column) in array.subscripts() {
        if let ExprKind::Index { index: row, .. } = &base.kind {
            let [row, column_text] = [&**row, column].map(|index| operand(array.subject.text(index.span)));
            editor.replace(column.span, &format!("{column_text} ^ ({row}{divisor} % {span})"))?;
        }
    }
    Some(())
}

/// `data[i]` becomes `data[swizzle(i)]`.
fn flat(array: &SharedArray, editor: &mut Editor) -> Option<()> {
    let (subject, span) = (array.subject, elements_across_banks(array));
    let row = array
        .cheapest(&mut (0..6).map(|shift| span << shift), &|row, element| element ^ (element / row % span))?;
    let mut kernel = None;
    subject.code.run.compiled.ast.walk(&mut |node| {
        kernel = Some(node.span()).filter(|span| span.contains(subject.body.span)).or(kernel);
        matches!(node, Node::Item(Item { kind: ItemKind::Namespace(..), .. }))
    });
    let name = editor.fresh(&["swizzle", &array.global.name]);
    let helper = editor
        .block(&format!("__device__ inline int {name}(int i)"), &format!("return i ^ (i / {row} % {span});"));
    editor.precede_item(
        kernel?,
        &format!("// Spreads elements that are a power of two apart over the banks.\n{helper}"),
    )?;
    array.subscripts().iter().try_for_each(|(_, index)| editor.wrap(index.span, &format!("{name}("), ")"))
}
