//! Stages each block's records in shared memory, copying them word by word so that lanes are neighbours.

use super::editor::Editor;
use super::region::{Region, Staging};
use super::restate::Proxy;
use super::tile::{Group, span_of};
use super::{Candidate, Subject};
use crate::access::AccessOp;
use crate::advice::cause::Access;
use crate::advice::code::{parts_of, root_of};
use crate::eval::memory::Window;
use crate::front::LayoutKind;
use crate::front::ast::{Expr, ExprKind, Node};

pub fn propose<'a>(subject: &'a Subject<'a>) -> Vec<Candidate> {
    let groups = by_record(subject);
    Vec::from_iter(subject.candidate("Stage each block's records in shared memory", &mut |editor| {
        let uses: Vec<Vec<&Expr>> = groups.iter().map(|group| uses_of(subject, group)).collect();
        let span = uses.iter().flatten().map(|expr| expr.span).fold(span_of(&groups)?, |a, b| a.to(b));
        let moves = uses.iter().flatten().any(|record| subject.code.walk(record).is_some());
        let region =
            if moves { Region::around(subject, span) } else { Region::new(subject.body, false, span) }?;
        let stage = |(group, uses): (&Group<'a>, &Vec<&'a Expr>)| {
            let name = group.name(subject, editor, &groups, "tile");
            Tile { subject, region: &region, group, uses, name }.stage(editor)
        };
        let tiles = groups.iter().zip(&uses).map(stage).collect::<Option<Vec<_>>>()?;
        region.install(subject, editor, &tiles)
    }))
}

/// The faulty accesses, grouped by the record that they take their parts of, lowest address first.
pub fn by_record<'a>(subject: &Subject<'a>) -> Vec<Group<'a>> {
    let member = |access| Some((access, subject.written(access).or_else(|| passed_record(subject, access))?));
    let mut groups = Group::all(&mut subject.kin().filter_map(member), &|(a, _), (b, _)| {
        let near = a.motion.address.abs_diff(b.motion.address) < a.motion.thread[0].unsigned_abs();
        a.array == b.array && a.motion.thread == b.motion.thread && near
    });
    groups
        .iter_mut()
        .for_each(|group| crate::sort::by_key(&mut group.members, |member| member.0.motion.address));
    groups
}

/// For an access in a helper, the record that the kernel hands it: `p[i]` in `p[i].move()` or `move(p[i])`.
fn passed_record<'a>(subject: &Subject<'a>, access: &Access) -> Option<&'a Expr> {
    let launch = subject.case.launch;
    let is_its_array = |expr: &Expr| {
        let parameter = root_of(expr).and_then(|root| subject.code.variable(root)?.parameter);
        parameter
            .and_then(|(_, position)| launch.args.get(position))
            .is_some_and(|&arg| Window::of(arg) == access.array)
    };
    let mut passed = subject.exprs().into_iter().filter(|expr| access.place().contains(expr.span));
    passed.find(|expr| {
        matches!(expr.kind, ExprKind::Index { .. }) && is_struct(subject, expr) && is_its_array(expr)
    })
}

/// For structs, every mention of the record, as in `p[i]`. For a flat array, the accesses themselves.
fn uses_of<'a>(subject: &Subject<'a>, group: &Group<'a>) -> Vec<&'a Expr> {
    let (code, expr) = (subject.code, group.first().1);
    if !is_struct(subject, expr) {
        return group.members.iter().map(|member| member.1).collect();
    }
    let is_record =
        |part: &&Expr| matches!(&part.kind, ExprKind::Index { base, .. } if base.as_name().is_some());
    let through_reference = root_of(expr).and_then(|root| code.value(root));
    let record = through_reference
        .into_iter()
        .chain([expr])
        .find_map(|expr| parts_of(Node::Expr(expr)).into_iter().find(is_record));
    subject
        .exprs()
        .into_iter()
        .filter(|other| record.is_some_and(|record| is_record(other) && subject.is_same(other, record)))
        .collect()
}

pub fn is_struct(subject: &Subject, access: &Expr) -> bool {
    subject.code.element(access).is_some_and(|layout| matches!(layout.kind, LayoutKind::Record(_)))
}

struct Tile<'t, 'a> {
    subject: &'a Subject<'a>,
    region: &'t Region<'a>,
    group: &'t Group<'a>,
    uses: &'t [&'a Expr],
    name: String,
}

impl<'a> Tile<'_, 'a> {
    fn stage(&self, editor: &mut Editor) -> Option<Staging> {
        let (subject, name) = (self.subject, &self.name);
        let ((lowest, access), record) = (self.group.first(), *self.uses.first()?);
        let bytes = lowest.motion.thread[0].unsigned_abs();
        let (ty, size) = subject.value_type((lowest, record))?;
        let is_struct = is_struct(subject, access);
        let (word_type, word_bytes) = match subject.code.element(access)?.align {
            _ if !is_struct => (None, size),
            4.. => (Some("int"), 4),
            _ => (Some("char"), 1),
        };
        let words = bytes / word_bytes;
        let (row, rows) = match subject.case.launch.block[1] {
            1 => ("", String::new()),
            _ => ("[threadIdx.y]", format!("[{}]", subject.block_extent(1))),
        };
        let copy = |op| self.copy(editor, &format!("{name}{row}"), word_type, words, op);
        let columns = if is_struct { String::new() } else { format!("[{}]", words | 1) };
        let staging = Staging {
            declaration: format!("__shared__ {ty} {name}{rows}[{}]{columns};", subject.block_extent(0)),
            load: if self.is_all_written(bytes) { None } else { Some(copy(AccessOp::Load)?) },
            flush: if self.group.has(AccessOp::Store) { Some(copy(AccessOp::Store)?) } else { None },
        };
        for (index, expr) in self.uses.iter().enumerate() {
            let column = || {
                format!("[{}]", (self.group.members[index].0.motion.address - lowest.motion.address) / size)
            };
            editor.replace(
                expr.span,
                &format!("{name}{row}[threadIdx.x]{}", if is_struct { String::new() } else { column() }),
            )?;
        }
        Some(staging)
    }

    /// The loop in which a row of threads copies its records. Structs are copied as words of some type.
    fn copy(
        &self,
        editor: &Editor,
        tile: &str,
        word_type: Option<&str>,
        words: u64,
        op: AccessOp,
    ) -> Option<String> {
        let (subject, record) = (self.subject, self.uses[0]);
        let [word, owner] = ["word", "owner"].map(|name| editor.fresh(&[name]));
        let proxy = Proxy {
            subject,
            thread: [owner.clone(), "threadIdx.y".into()],
            counter: None,
            place: self.region.start(),
        };
        let global = proxy.text(subject.text(record.span));
        let mut sides = match word_type {
            Some(ty) => [format!("(({ty}*)&{tile}[{owner}])"), format!("(({ty}*)&{global})")],
            None => [format!("{tile}[{owner}]"), format!("(&{global})")],
        };
        if op == AccessOp::Store {
            sides.reverse();
        }
        let all_uses = self.uses.iter().fold(record.span, |span, expr| span.to(expr.span));
        let assignment = sides.map(|side| format!("{side}[{word} % {words}]")).join(" = ") + ";";
        let statement =
            proxy.statement(record, &subject.guards(self.region.body.span, all_uses), &assignment)?;
        let head =
            format!("for (int {word} = threadIdx.x; {word} < {words} * blockDim.x; {word} += blockDim.x)");
        Some(editor.block(&head, &format!("int {owner} = {word} / {words};\n{statement}")))
    }

    /// Whether the record is written whole and never read, so that it need not be loaded.
    fn is_all_written(&self, bytes: u64) -> bool {
        let stored: u64 = self.group.members.iter().map(|member| member.0.measured.cost.bytes_used).sum();
        let first = self.group.first().0;
        !self.group.has(AccessOp::Load)
            && (stored >= first.measured.cost.lanes * bytes
                || self.uses.len() == 1 && self.uses[0].span == first.site.loc.span)
    }
}
