//! What the edits that add a shared tile have in common: its name, its type, its size and its accesses.

use super::editor::Editor;
use super::{Subject, launch};
use crate::access::AccessOp;
use crate::advice::cause::Access;
use crate::advice::code::root_of;
use crate::front::ast::{Expr, ExprKind, UnaryOp};
use crate::ir::Ty;
use crate::source::Span;

/// An access, and its lvalue.
pub type Member<'a> = (&'a Access<'a>, &'a Expr);

/// Accesses that will go through one tile.
pub struct Group<'a> {
    pub members: Vec<Member<'a>>,
}

impl<'a> Group<'a> {
    pub fn all(
        members: &mut dyn Iterator<Item = Member<'a>>,
        together: &dyn Fn(Member<'a>, Member<'a>) -> bool,
    ) -> Vec<Self> {
        let mut groups: Vec<Self> = Vec::new();
        for member in members {
            match groups.iter_mut().find(|group| together(group.first(), member)) {
                Some(group) => group.members.push(member),
                None => groups.push(Self { members: vec![member] }),
            }
        }
        groups
    }

    pub fn first(&self) -> Member<'a> {
        self.members[0]
    }

    pub fn has(&self, op: AccessOp) -> bool {
        self.members.iter().any(|member| member.0.site.op == op)
    }

    /// A fresh name such as `in_tile`.
    pub fn name(&self, subject: &Subject<'a>, editor: &Editor, groups: &[Self], suffix: &str) -> String {
        let array_of = |group: &Self| {
            let (access, expr) = group.first();
            let root = root_of(expr).and_then(Expr::as_name).filter(|_| access.site.loc.span != expr.span);
            root.map_or(subject.case.array_name(access), |name| name.as_str())
        };
        let array: String =
            array_of(self).chars().filter(|c| c.is_ascii_alphanumeric() || *c == '_').take(24).collect();
        let earlier = groups.iter().take_while(|group| !std::ptr::eq(*group, self));
        match earlier.filter(|group| array_of(group) == array_of(self)).count() {
            0 => editor.fresh(&[&array, suffix]),
            number => editor.fresh(&[&array, &format!("{suffix}{}", number + 1)]),
        }
    }
}

/// The smallest span that holds every access of some groups.
pub fn span_of(groups: &[Group]) -> Option<Span> {
    groups.iter().flat_map(|group| &group.members).map(|member| member.1.span).reduce(Span::to)
}

impl<'a> Subject<'a> {
    /// `None` for an access that is not written in the kernel itself.
    pub fn member(&self, access: &'a Access<'a>) -> Option<Member<'a>> {
        Some((access, self.written(access)?))
    }

    /// An access, and those in its loop that are written alike. The compiler may have removed those, so
    /// they were not measured, but they too must go to the tile.
    pub fn twins(&self, access: &'a Expr) -> Vec<&'a Expr> {
        let scope = self.code.loops_around(access.span).next().map_or(self.body.span, |each| each.body.span);
        self.exprs()
            .into_iter()
            .filter(|other| scope.contains(other.span) && self.is_same(other, access))
            .collect()
    }

    /// The type of the value that an access moves, and its size.
    pub fn value_type(&self, (access, expr): Member) -> Option<(String, u64)> {
        let pointer = match &expr.kind {
            ExprKind::Index { base: pointer, .. } | ExprKind::Unary(UnaryOp::Deref, pointer) => {
                Some(pointer.without_parens())
            }
            _ => None,
        };
        let declared = match pointer.map(|pointer| &pointer.kind) {
            Some(ExprKind::Cast(_, ty, _)) => Some((ty, access.site.width.into())),
            Some(ExprKind::Member { .. }) | None => None,
            Some(_) => self
                .code
                .variable(root_of(expr)?)
                .map(|variable| variable.ty)
                .zip(self.code.element(expr).map(|layout| layout.size)),
        };
        let scalar = match access.site.ty {
            Ty::F32 => Some("float"),
            Ty::F64 => Some("double"),
            Ty::I32 => Some("int"),
            _ => None,
        };
        match declared.filter(|(ty, size)| ty.inner().is_some() && !ty.has_auto() && *size > 0) {
            Some((ty, size)) => Some((self.plain_type_text(ty), size)),
            None => Some((scalar?.to_owned(), access.site.ty.size().into())),
        }
    }

    /// The block's extent along an axis, by the name of its constant if the kernel can see that.
    pub fn block_extent(&self, axis: usize) -> String {
        let own = self.code.run.launches.iter().filter(|row| row.launch.kernel == self.case.launch.kernel);
        let (own, launches): (Vec<u32>, _) =
            (own.map(|row| row.launch.block[axis]).collect(), launch::of_kernel(self));
        let largest = own.iter().copied().max().unwrap_or(1);
        let written = launches.first().and_then(|launch| launch.block.parts.get(axis).copied());
        let sources = std::iter::successors(written, |expr| self.code.value(expr)).take(3);
        let mut names =
            sources.map(|expr| self.text(expr.span)).filter(|text| text.starts_with(char::is_alphabetic));
        let name = names.find(|name| {
            own.first() == Some(&largest) && self.code.is_defined_before(name, self.kernel.path.span)
        });
        name.map_or_else(|| largest.to_string(), str::to_owned)
    }

    /// The bytes of static shared memory that the kernel has left.
    pub fn free_shared(&self) -> u64 {
        let used = self.code.run.launches[self.case.index].measurement.shared_bytes;
        self.case.gpu.limits.shared.saturating_sub(used).into()
    }
}
