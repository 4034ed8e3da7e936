//! Lets other threads of the block do an access, in an order that coalesces: mirrored for a reversal, and
//! with x and y exchanged for a transposition. The values change hands in shared memory.

use super::editor::{Editor, statements_of};
use super::region::{Region, Staging};
use super::restate::{OWN_THREAD, Proxy};
use super::tile::{Group, span_of};
use super::{Candidate, Subject};
use crate::access::{AccessOp, Request, Space};
use crate::advice::cause::{Access, Cause};
use crate::advice::code::parts_of;
use crate::coalescer;
use crate::front::ast::Node;
use crate::source::Span;

#[derive(Clone, Copy, PartialEq)]
enum Order {
    Mirrored,
    /// Threads trade places with those whose index differs in these bits.
    Flipped(u64),
    Transposed,
}

pub fn reverse<'a>(subject: &'a Subject<'a>) -> Vec<Candidate> {
    let Some((Cause::LaneOrder, waste)) = subject.target.fault else { return Vec::new() };
    let bits = waste
        .example
        .lanes()
        .next()
        .map_or(0, |(lane, at)| ((at / u64::from(waste.example.width)) ^ lane as u64) % 16);
    let order = if bits == 15 { Order::Mirrored } else { Order::Flipped(bits) };
    propose(subject, order, "Go through global memory in order, and reorder in shared memory")
}

pub fn transpose<'a>(subject: &'a Subject<'a>) -> Vec<Candidate> {
    propose(subject, Order::Transposed, "Transpose through a shared tile")
}

fn propose<'a>(subject: &'a Subject<'a>, order: Order, title: &str) -> Vec<Candidate> {
    let fits = |access: &Access| {
        let element = subject.case.record_bytes(access);
        match order {
            Order::Mirrored | Order::Flipped(_) => access.motion.thread[0] == subject.target.motion.thread[0],
            Order::Transposed => {
                access.motion.thread[1].unsigned_abs() == element && subject.case.launch.block[1] > 1
            }
        }
    };
    if !fits(subject.target) {
        return Vec::new();
    }
    let groups = Group::all(
        &mut subject.kin().filter(|access| fits(access)).filter_map(|access| subject.member(access)),
        &|a, b| subject.is_same(a.1, b.1),
    );
    let handover = Handover { subject, order, groups };
    let in_place = subject.candidate(title, &mut |editor| handover.in_place(editor));
    in_place
        .into_iter()
        .chain(subject.candidate(title, &mut |editor| handover.through_tiles(editor)))
        .collect()
}

struct Handover<'a> {
    subject: &'a Subject<'a>,
    order: Order,
    groups: Vec<Group<'a>>,
}

impl<'a> Handover<'a> {
    /// Where a statement already copies to or from shared memory, the other thread can do all of it.
    fn in_place(&self, editor: &mut Editor) -> Option<()> {
        let subject = self.subject;
        let mut done = Vec::new();
        for &(_, expr) in self.groups.iter().flat_map(|group| &group.members) {
            let body = Region::around(subject, expr.span)?.body;
            let statement = statements_of(body).iter().find(|stmt| stmt.span.contains(expr.span))?;
            let mut others =
                subject.case.accesses.iter().filter(|other| statement.span.contains(other.site.loc.span));
            let is_good =
                |other: &Access| other.is_global() && other.fault.is_none() && other.motion.thread[0] != 0;
            if others.clone().any(is_good) || others.all(Access::is_global) {
                return None;
            }
            if !done.contains(&statement.span) {
                done.push(statement.span);
                let whole = subject.with_comment(statement.span);
                let (setup, proxy) = self.proxy(editor, statement.span);
                let mut exprs = parts_of(Node::Stmt(statement));
                exprs.retain(|expr| {
                    subject
                        .code
                        .variable(expr)
                        .is_some_and(|variable| !statement.span.contains(variable.ident.span))
                });
                let shadows = proxy.declarations(&exprs)?;
                let is_alone = self.groups.len() == 1 && statement.span != body.span;
                let needs_scope = !shadows.is_empty() || !setup.is_empty() && !is_alone;
                let text = [setup, shadows, vec![proxy.text(&editor.take(whole)?)]].concat().join("\n");
                let text = if needs_scope { editor.block("", &text) } else { text };
                editor.replace(whole, &text)?;
            }
        }
        Some(())
    }

    fn through_tiles(&self, editor: &mut Editor) -> Option<()> {
        let subject = self.subject;
        let region = Region::around(subject, span_of(&self.groups)?)?;
        let (setup, proxy) = self.proxy(editor, region.start());
        let mut tiles = Vec::new();
        for group in &self.groups {
            let expr = group.first().1;
            let (name, (ty, size)) =
                (group.name(subject, editor, &self.groups, "tile"), subject.value_type(group.first())?);
            let (slot, global) = (self.slot(&name, &proxy.thread), proxy.text(subject.text(expr.span)));
            let guards = subject.guards(region.body.span, expr.span);
            let copy = |statement: String| {
                let lines = [setup.clone(), vec![proxy.statement(expr, &guards, &statement)?]].concat();
                Some(editor.block("", &lines.join("\n")))
            };
            tiles.push(Staging {
                declaration: format!("__shared__ {ty} {name}{};", self.extents(size)),
                load: if group.has(AccessOp::Load) {
                    Some(copy(format!("{slot} = {global};"))?)
                } else {
                    None
                },
                flush: if group.has(AccessOp::Store) {
                    Some(copy(format!("{global} = {slot};"))?)
                } else {
                    None
                },
            });
            let own_slot = self.slot(&name, &OWN_THREAD.map(String::from));
            subject.twins(expr).iter().try_for_each(|twin| editor.replace(twin.span, &own_slot))?;
        }
        region.install(subject, editor, &tiles)
    }

    /// The other thread, and the declarations that name it.
    fn proxy(&self, editor: &Editor, place: Span) -> (Vec<String>, Proxy<'a>) {
        let [x, y, _] = self.subject.case.launch.block;
        let (setup, thread) = match self.order {
            Order::Mirrored => {
                let mirror = editor.fresh(&["mirrored"]);
                (
                    vec![format!("int {mirror} = blockDim.x - 1 - threadIdx.x;")],
                    [mirror, "threadIdx.y".into()],
                )
            }
            Order::Flipped(bits) => {
                let partner = editor.fresh(&["partner"]);
                (vec![format!("int {partner} = threadIdx.x ^ {bits};")], [partner, "threadIdx.y".into()])
            }
            Order::Transposed if x == y => (Vec::new(), ["threadIdx.y".into(), "threadIdx.x".into()]),
            Order::Transposed => {
                let [rank, x, y] =
                    [&["rank"][..], &["other", "x"], &["other", "y"]].map(|words| editor.fresh(words));
                let setup = vec![
                    format!("int {rank} = threadIdx.y * blockDim.x + threadIdx.x;"),
                    format!("int {x} = {rank} / blockDim.y, {y} = {rank} % blockDim.y;"),
                ];
                (setup, [x, y])
            }
        };
        (setup, Proxy { subject: self.subject, thread, counter: None, place })
    }

    fn slot(&self, tile: &str, [x, y]: &[String; 2]) -> String {
        if self.subject.case.launch.block[1] == 1 {
            format!("{tile}[{x}]")
        } else {
            format!("{tile}[{y}][{x}]")
        }
    }

    fn extents(&self, element_bytes: u64) -> String {
        let [x, y] = [0, 1].map(|axis| self.subject.block_extent(axis));
        match (self.subject.case.launch.block[1], self.order) {
            (1, _) => format!("[{x}]"),
            (_, Order::Mirrored | Order::Flipped(_)) => format!("[{y}][{x}]"),
            (_, Order::Transposed) => format!("[{y}][{x} + {}]", self.padding(element_bytes)),
        }
    }

    /// The least padding that makes a walk along the tile's rows and one down its columns cheapest.
    fn padding(&self, element_bytes: u64) -> u64 {
        let [x, y, _] = self.subject.case.launch.block.map(u64::from);
        let wavefronts = |place: &dyn Fn(u64) -> u64| {
            let addresses = std::array::from_fn(|lane| place(lane as u64) * element_bytes);
            let width = 1 << element_bytes.trailing_zeros().min(4);
            let request =
                Request { space: Space::Shared, op: AccessOp::Load, width, mask: u32::MAX, addresses };
            coalescer::cost(self.subject.case.gpu, &request).transactions
        };
        let cost = |pitch: u64| {
            wavefronts(&|lane| lane / x * pitch + lane % x) + wavefronts(&|lane| lane % y * pitch + lane / y)
        };
        (1..=8).min_by_key(|padding| cost(x + padding)).unwrap_or(1)
    }
}
