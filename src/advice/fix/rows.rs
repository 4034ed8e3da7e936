//! Stages the rows that threads walk along in a shared tile, which the block fills with neighbouring lanes.
//!
//! Each thread still takes its own elements in their order, so sums of floats come out the same. Rows of a
//! constant length are staged whole if they fit. Longer ones are staged some columns at a time.

use super::editor::{Editor, statements_of};
use super::region::{BARRIER, Region, Staging};
use super::restate::{Guard, Proxy, reads_memory};
use super::tile::{Group, Member, span_of};
use super::{Candidate, Subject};
use crate::access::AccessOp;
use crate::advice::cause::Access;
use crate::advice::code::{Walk, operand};
use crate::front::ast::{BinaryOp, Expr, ExprKind, Init, ItemKind, Stmt, StmtKind};
use crate::source::Span;

const TITLE: &str = "Stage the rows in a shared tile";

pub fn propose<'a>(subject: &'a Subject<'a>) -> Vec<Candidate> {
    let Some(rows) = Rows::new(subject) else { return Vec::new() };
    let whole = subject.candidate(TITLE, &mut |editor| rows.stage_whole(editor));
    whole.into_iter().chain(subject.candidate(TITLE, &mut |editor| rows.stage_in_parts(editor))).collect()
}

struct Rows<'a> {
    subject: &'a Subject<'a>,
    /// One for each row that a thread walks.
    groups: Vec<Group<'a>>,
    /// The bytes that one column of all the tiles takes.
    column_bytes: u64,
}

impl<'a> Rows<'a> {
    fn new(subject: &'a Subject<'a>) -> Option<Self> {
        let case = subject.case;
        let walks = |access: &&Access| {
            let is_shared_along_y = access.motion.thread[1] == 0 || case.launch.block[1] == 1;
            access.is_global() && access.fault.is_some() && case.walks_own_slice(access) && is_shared_along_y
        };
        let groups = Group::all(
            &mut case.accesses.iter().filter(walks).filter_map(|access| subject.member(access)),
            &|(a, _), (b, _)| {
                (a.array, a.motion.address, a.motion.thread[0])
                    == (b.array, b.motion.address, b.motion.thread[0])
            },
        );
        let sizes = groups.iter().map(|group| Some(subject.value_type(group.first())?.1));
        let column_bytes = sizes.sum::<Option<u64>>()? * u64::from(case.launch.block[0]);
        (column_bytes > 0 && walks(&subject.target)).then_some(Self { subject, groups, column_bytes })
    }

    fn stage_whole(&self, editor: &mut Editor) -> Option<()> {
        let subject = self.subject;
        let region = Region::new(subject.body, false, span_of(&self.groups)?)?;
        let is_constant = |length: &String| {
            length.parse::<u64>().is_ok() || subject.code.is_defined_before(length, subject.kernel.path.span)
        };
        let mut tiles = Vec::new();
        for group in &self.groups {
            let (access, expr) = group.first();
            let columns = access.motion.thread[0].unsigned_abs() / subject.value_type(group.first())?.1;
            let length = self
                .row_length(expr)
                .filter(|_| (columns | 1).saturating_mul(self.column_bytes) <= subject.free_shared());
            let tile = Tile {
                rows: self,
                group,
                columns: length.filter(is_constant)?,
                first: None,
                place: region.start(),
            };
            tiles.push(tile.stage(editor, &group.members, columns.is_multiple_of(2))?);
        }
        region.install(subject, editor, &tiles)
    }

    /// The constant or variable by which a thread's index is multiplied.
    fn row_length(&self, access: &'a Expr) -> Option<String> {
        let trail = self.subject.code.trail(access, 0)?;
        let [factor] = trail.factors[..] else { return None };
        Some(operand(self.subject.text(factor.span)))
    }

    fn stage_in_parts(&self, editor: &mut Editor) -> Option<()> {
        let motion = self.subject.target.motion;
        let length = motion.thread[0].unsigned_abs() / self.subject.case.record_bytes(self.subject.target);
        let suits = |&columns: &u64| {
            columns < 2 * length.max(8) && (columns + 1) * self.column_bytes <= self.subject.free_shared()
        };
        let columns = [32, 16, 8].into_iter().find(suits)?;
        let mut parts = Parts { rows: self, editor, columns, declarations: Vec::new() };
        let statements = statements_of(self.subject.body);
        parts.open(statements, Vec::new())?;
        let declarations = parts.declarations.join("\n");
        editor.precede(statements.first()?.span, &declarations)
    }
}

/// One row's tile, in one place.
struct Tile<'t, 'a> {
    rows: &'t Rows<'a>,
    group: &'t Group<'a>,
    columns: String,
    /// The variable that holds the first column in the tile, where that is not 0.
    first: Option<&'t str>,
    place: Span,
}

impl<'a> Tile<'_, 'a> {
    /// Points some of the group's accesses at the tile, and gives the code that they then need.
    fn stage(&self, editor: &mut Editor, members: &[Member<'a>], is_padded: bool) -> Option<Staging> {
        let (subject, columns) = (self.rows.subject, &self.columns);
        let name = self.group.name(subject, editor, &self.rows.groups, "tile");
        let (ty, _) = subject.value_type(*members.first()?)?;
        let copy = |op| match members.iter().find(|member| member.0.site.op == op) {
            Some(member) => self.copy(editor, &name, member.1, op).map(Some),
            None => Some(None),
        };
        let extents =
            format!("[{}][{columns}{}]", subject.block_extent(0), if is_padded { " + 1" } else { "" });
        let staging = Staging {
            declaration: format!("__shared__ {ty} {name}{extents};"),
            load: copy(AccessOp::Load)?,
            flush: copy(AccessOp::Store)?,
        };
        for (_, expr) in members {
            let walk = subject.code.walk(expr)?;
            let start = Some(operand(subject.text(walk.start.span))).filter(|start| start != "0");
            let terms: Vec<&str> = [Some(subject.text(walk.counter.span)), start.as_deref(), self.first]
                .into_iter()
                .flatten()
                .collect();
            let slot = format!("{name}[threadIdx.x][{}]", terms.join(" - "));
            subject.twins(expr).iter().try_for_each(|twin| editor.replace(twin.span, &slot))?;
        }
        Some(staging)
    }

    /// The loop in which the block copies the tile from or to global memory.
    fn copy(&self, editor: &Editor, name: &str, access: &'a Expr, op: AccessOp) -> Option<String> {
        let (subject, columns) = (self.rows.subject, &self.columns);
        let walk = subject.code.walk(access)?;
        let [cell, owner] = ["cell", "owner"].map(|name| editor.fresh(&[name]));
        let offset =
            format!("{}{cell} % {columns}", self.first.map_or(String::new(), |first| format!("{first} + ")));
        let counter = Some((subject.code.variable(walk.counter)?.ident, offset));
        let proxy =
            Proxy { subject, thread: [owner.clone(), "threadIdx.y".into()], counter, place: self.place };

        let mut guards = subject.guards(subject.body.span, access.span);
        guards.retain(|guard| !subject.code.varies_with(guard.test, 1));
        let is_implied = matches!(&walk.test.kind, ExprKind::Binary(BinaryOp::Lt, _, bound) if subject.text(bound.span) == columns);
        if !is_implied || self.first.is_some() {
            guards.extend(Guard::split(walk.test, true));
        }
        let (shared, global) =
            (format!("{name}[{owner}][{cell} % {columns}]"), proxy.text(subject.text(access.span)));
        let statement = if op == AccessOp::Load {
            format!("{shared} = {global};")
        } else {
            format!("{global} = {shared};")
        };
        let (rank, threads) = match subject.case.launch.block[1] {
            1 => ("threadIdx.x", "blockDim.x"),
            _ => ("threadIdx.y * blockDim.x + threadIdx.x", "blockDim.x * blockDim.y"),
        };
        let head = format!("for (int {cell} = {rank}; {cell} < {columns} * blockDim.x; {cell} += {threads})");
        let body =
            format!("int {owner} = {cell} / {columns};\n{}", proxy.statement(access, &guards, &statement)?);
        Some(editor.block(&head, &body))
    }
}

/// Cuts each walk into parts with barriers between them. Every thread must reach those, so the guards
/// around a walk are moved onto the statements beside it.
struct Parts<'p, 'e, 'a> {
    rows: &'p Rows<'a>,
    editor: &'p mut Editor<'e>,
    columns: u64,
    declarations: Vec<String>,
}

impl<'a> Parts<'_, '_, 'a> {
    fn open(&mut self, statements: &'a [Stmt], mut guards: Vec<String>) -> Option<()> {
        let (subject, walks) = (self.rows.subject, span_of(&self.rows.groups)?);
        let texts = |guards: Vec<Guard>| guards.iter().map(|guard| guard.text(subject)).collect::<Vec<_>>();
        for stmt in statements {
            let members = self.rows.groups.iter().flat_map(|group| &group.members);
            let inner = members
                .filter(|member| stmt.span.contains(member.1.span))
                .find_map(|member| subject.code.walk(member.1));
            match (&stmt.kind, inner) {
                (StmtKind::Loop(each), Some(walk)) if each.head == walk.head => {
                    self.cut(stmt, walk, &guards)?
                }
                (StmtKind::Loop(each), Some(_)) => self.open(statements_of(&each.body), guards.clone())?,
                (StmtKind::Block(inner), Some(_)) => self.open(inner, guards.clone())?,
                (StmtKind::If { cond, then, otherwise: None, .. }, Some(_)) => {
                    let inner = statements_of(then);
                    self.open(inner, [guards.clone(), texts(Guard::split(&cond.test, true))].concat())?;
                    let text =
                        self.editor.take(subject.with_comment(inner.first()?.span.to(inner.last()?.span)))?;
                    self.editor.replace(subject.with_comment(stmt.span), &text)?;
                }
                (_, Some(_)) => return None,
                _ => match Guard::after_exit(stmt).filter(|_| stmt.span.end <= walks.end) {
                    Some(after) => {
                        guards.extend(texts(after));
                        self.editor.remove(stmt.span)?;
                    }
                    None => self.protect(stmt, &guards)?,
                },
            }
        }
        Some(())
    }

    /// Keeps a statement from the threads that used to skip it. A declaration must stay in its scope.
    fn protect(&mut self, stmt: &Stmt, guards: &[String]) -> Option<()> {
        if guards.is_empty() {
            return Some(());
        }
        let StmtKind::Declaration(items) = &stmt.kind else {
            let text = self.editor.take(stmt.span)?;
            return self.editor.replace(stmt.span, &self.editor.guarded(guards, &text));
        };
        for item in items {
            if let ItemKind::Variable(variable) = &item.kind
                && let Init::Assign(value) = &variable.init
                && reads_memory(value)
            {
                self.editor.wrap(value.span, &format!("{} ? ", guards.join(" && ")), " : 0")?;
            }
        }
        Some(())
    }

    fn cut(&mut self, stmt: &Stmt, walk: Walk<'a>, guards: &[String]) -> Option<()> {
        let (subject, columns, first) = (self.rows.subject, self.columns, self.editor.fresh(&["first"]));
        let (mut loads, mut flushes, mut length) = (Vec::new(), Vec::new(), None);
        for group in &self.rows.groups {
            let members: Vec<_> =
                group.members.iter().copied().filter(|member| stmt.span.contains(member.1.span)).collect();
            let Some(member) = members.first() else { continue };
            length = length.or_else(|| self.length(walk, member.1));
            let tile = Tile {
                rows: self.rows,
                group,
                columns: columns.to_string(),
                first: Some(&first),
                place: stmt.span,
            };
            let staging = tile.stage(self.editor, &members, true)?;
            if !self.declarations.contains(&staging.declaration) {
                self.declarations.push(staging.declaration);
            }
            loads.extend(staging.load);
            flushes.extend(staging.flush);
        }
        let start = match subject.text(walk.start.span) {
            "0" => first.clone(),
            start => format!("{start} + {first}"),
        };
        self.editor.replace(walk.start.span, &start)?;
        self.editor.wrap(
            walk.test.span,
            "",
            &format!(" && {} < {start} + {columns}", subject.text(walk.counter.span)),
        )?;
        let whole = subject.with_comment(stmt.span);
        let inner = self.editor.take(whole)?;
        let phases = [loads.join("\n"), self.editor.guarded(guards, &inner), flushes.join("\n")];
        let phases: Vec<String> = phases
            .iter()
            .filter(|phase| !phase.is_empty())
            .map(|phase| format!("{phase}\n{BARRIER}"))
            .collect();
        let head = format!("for (int {first} = 0; {first} < {}; {first} += {columns})", length?);
        self.editor.replace(whole, &self.editor.block(&head, &phases.join("\n")))
    }

    /// A bound on a walk's turns that is the same for every thread.
    fn length(&self, walk: Walk<'a>, access: &'a Expr) -> Option<String> {
        let subject = self.rows.subject;
        let uniform = Guard::split(walk.test, true).into_iter().find_map(|guard| match &guard.test.kind {
            ExprKind::Binary(BinaryOp::Lt, _, bound) if !subject.code.varies_with(guard.test, 0) => {
                Some(subject.text(bound.span))
            }
            _ => None,
        });
        uniform.map(str::to_owned).or_else(|| self.rows.row_length(access))
    }
}
