//! Turns every array of one struct into a struct of arrays, in the kernels and on the host alike.
//!
//! The arrays lie in one object, so allocations and copies keep their form. That takes a length which is
//! known when the file is compiled.

use super::align::Record;
use super::data::NewLayout;
use super::editor::Editor;
use super::{Candidate, Subject};
use crate::advice::code::{Variable, arguments_of, callee_of, operands_of, parts_of};
use crate::front::ast::{
    Argument, BinaryOp, Expr, ExprKind, Init, Item, ItemKind, Node, Path, Query, Type, TypeKind, UnaryOp,
};
use crate::front::{Field, Layout, LayoutKind};
use crate::source::Span;

/// Larger records are not split.
const MAX_RECORD_BYTES: u64 = 4096;

pub fn propose<'a>(subject: &'a Subject<'a>) -> Vec<Candidate> {
    let Some(record) = Record::of(subject)
        .filter(|record| !subject.code.run.inferred && record.layout.size <= MAX_RECORD_BYTES)
    else {
        return Vec::new();
    };
    let title = format!("Keep each field of `{}` in an array of its own", record.name());
    let candidate = subject.candidate(&title, &mut |editor| {
        let name = editor.fresh(&[&format!("{}Arrays", record.name())]);
        let mut split = Split {
            subject,
            record: &record,
            editor,
            name,
            length: None,
            item: Span::NONE,
            first_use: None,
            gets: false,
            sets: false,
        };
        for item in &subject.code.run.compiled.ast.items {
            split.item = item.span;
            split.visit(Node::Item(item))?;
        }
        split.declare()
    });
    let fields = record.fields.iter().flat_map(|field| {
        let (element, count) = elements(field);
        (0..count).map(|index| ((field.offset + index * element.size) as usize, element.size as usize))
    });
    let relayout = Some(record.relayout(subject, NewLayout::Split(fields.collect())));
    Vec::from_iter(candidate.map(|candidate| Candidate { relayout, ..candidate }))
}

/// A field that is an array gets an array for each of its elements.
fn elements(field: &Field) -> (&Layout, u64) {
    match &field.layout.kind {
        LayoutKind::Array(element, count) => (element, *count),
        _ => (&field.layout, 1),
    }
}

/// With or without `struct` before it.
fn name_of(ty: &Type) -> Option<&Path> {
    if let TypeKind::Named(path) | TypeKind::Tagged(path) = &*ty.kind { Some(path) } else { None }
}

struct Split<'s, 'e, 'a> {
    subject: &'a Subject<'a>,
    record: &'s Record<'a>,
    editor: &'s mut Editor<'e>,
    /// The new struct's.
    name: String,
    /// How many records an array holds.
    length: Option<&'a Expr>,
    /// The declaration at file level that is being visited, and the first that needs the new struct.
    item: Span,
    first_use: Option<Span>,
    /// Whether whole records are read, and written.
    gets: bool,
    sets: bool,
}

impl<'a> Split<'_, '_, 'a> {
    /// Each of the rewriters says whether it has dealt with a node and all below it.
    fn visit(&mut self, node: Node<'a>) -> Option<()> {
        let is_done = match node {
            Node::Item(item) => self.declaration(item)?,
            Node::Type(ty) => self.array_type(ty)?,
            Node::Expr(expr) => self.size(expr)? || self.element(expr)?,
            _ => false,
        };
        let mut result = Some(());
        if !is_done {
            node.children(&mut |child| result = result.and_then(|()| self.visit(child)));
        }
        result
    }

    fn record_path(&self, path: Option<&'a Path>) -> Option<&'a Path> {
        path.filter(|path| path.name() == self.record.name())
    }

    /// The struct's name within `Particle*`, `Particle[N]` or `vector<Particle>`.
    fn element_name(&self, ty: &'a Type) -> Option<&'a Path> {
        self.record_path(match &*ty.kind {
            TypeKind::Pointer(inner) | TypeKind::Array(inner, _) => name_of(inner),
            TypeKind::Named(path) if path.name() == "vector" => {
                path.last.arguments.as_ref()?.first()?.as_path()
            }
            TypeKind::Reference(inner) => self.element_name(inner),
            _ => None,
        })
    }

    /// Names the new struct. A count of records becomes the length of its arrays, and one takes its place.
    fn rename(&mut self, path: &Path, count: Option<&'a Expr>) -> Option<bool> {
        self.first_use.get_or_insert(self.item);
        if let Some(count) = count {
            self.length.get_or_insert(count);
            self.editor.replace(count.span, "1")?;
        }
        self.editor.replace(path.span, &self.name).map(|()| true)
    }

    fn array_type(&mut self, ty: &'a Type) -> Option<bool> {
        let extent = if let TypeKind::Array(_, extent) = &*ty.kind { extent.as_ref() } else { None };
        self.element_name(ty).map_or(Some(false), |path| self.rename(path, extent))
    }

    /// Sizes a vector, and drops a reference to a record, whose uses go straight to the arrays.
    fn declaration(&mut self, item: &'a Item) -> Option<bool> {
        let ItemKind::Variable(variable) = &item.kind else {
            return Some(matches!(item.kind, ItemKind::Class(_)));
        };
        if let (Init::Parens(args), Some(path)) = (&variable.init, self.element_name(&variable.ty)) {
            return self.rename(path, args.first());
        }
        let is_alias = self
            .subject
            .code
            .variables
            .iter()
            .any(|each| each.ident == variable.path.last.ident && self.aliased(each).is_some());
        if is_alias { self.editor.remove(item.span).map(|()| true) } else { Some(false) }
    }

    /// Rewrites `n * sizeof(Particle)`, `new Particle[n]` and `calloc(n, sizeof(Particle))`.
    fn size(&mut self, expr: &'a Expr) -> Option<bool> {
        let size_of = |expr: &'a Expr| match &expr.kind {
            ExprKind::Query(Query::Sizeof, operands) => self.record_path(match operands.first()? {
                Argument::Type(ty) => name_of(ty),
                value => value.as_path(),
            }),
            _ => None,
        };
        match (&expr.kind, &operands_of(expr, BinaryOp::Mul)[..], arguments_of(expr)) {
            (ExprKind::New(new), ..) => self
                .record_path(new.ty.as_path())
                .map_or(Some(false), |path| self.rename(path, new.count.as_ref())),
            (_, _, [count, size]) if callee_of(expr).is_some_and(|name| name == "calloc") => {
                size_of(size).map_or(Some(false), |path| self.rename(path, Some(count)))
            }
            (ExprKind::Binary(..), &[a, b], _) if size_of(a).or(size_of(b)).is_some() => {
                let count = if size_of(a).is_some() { b } else { a };
                self.length.get_or_insert(count);
                self.first_use.get_or_insert(self.item);
                self.editor.replace(expr.span, &format!("sizeof({})", self.name)).map(|()| true)
            }
            _ => Some(false),
        }
    }

    /// `points[i]`, for a variable declared as `Particle& p = points[i]` or `Particle* p = &points[i]`.
    fn aliased(&self, variable: &Variable<'a>) -> Option<&'a Expr> {
        let Init::Assign(value) = &variable.declared?.init else { return None };
        let record = match (&*variable.ty.kind, &value.kind) {
            (TypeKind::Reference(_), _) => value,
            (TypeKind::Pointer(_), ExprKind::Unary(UnaryOp::Address, record)) => record,
            _ => return None,
        };
        (matches!(record.kind, ExprKind::Index { .. }) && self.subscript(record).is_some()).then_some(record)
    }

    /// For one record of an array: what comes before a field's name, and the index.
    fn subscript(&self, expr: &'a Expr) -> Option<(String, &'a Expr)> {
        let code = self.subject.code;
        let ExprKind::Index { base, index } = &expr.kind else {
            return self.subscript(self.aliased(code.variable(expr)?)?);
        };
        let ty = code.variable(base)?.ty;
        let is_vector = ty.innermost().as_path().is_some_and(|path| path.name() == "vector");
        let array = self.subject.text(base.span);
        self.element_name(ty).map(|_| (format!("{array}{}", if is_vector { "[0]." } else { "->" }), &**index))
    }

    /// Rewrites `p[i].x`, `p[i].v[k]`, `p[i] = value` and any other `p[i]`.
    fn element(&mut self, expr: &'a Expr) -> Option<bool> {
        let (record, field, value) = match &expr.kind {
            ExprKind::Member { base, member, .. } => (&**base, Some(member.name()), None),
            ExprKind::Index { base, index } if let ExprKind::Member { base, member, .. } = &base.kind => {
                (&**base, Some(member.name()), Some(&**index))
            }
            ExprKind::Assign(None, target, value) => (&**target, None, Some(&**value)),
            _ => (expr, None, None),
        };
        let Some((array, index)) = self.subscript(record) else { return Some(false) };
        let mut text_of =
            |expr: &'a Expr| self.visit(Node::Expr(expr)).and_then(|()| self.editor.take(expr.span));
        let (index, value) = (text_of(index)?, value.map(text_of));
        let text = match (field, value) {
            (Some(field), None) => format!("{array}{field}[{index}]"),
            (Some(field), Some(element)) => format!("{array}{field}[{}][{index}]", element?),
            (_, Some(value)) => {
                self.sets = true;
                format!("{array}set({index}, {})", value?)
            }
            _ => {
                self.gets = true;
                format!("{array}get({index})")
            }
        };
        self.editor.replace(expr.span, &text).map(|()| true)
    }

    fn declare(&mut self) -> Option<()> {
        let (place, record) = (self.first_use?, self.record.name());
        let (constant, length) = self.constant_length(place)?;
        let (mut members, mut reads, mut writes) = (Vec::new(), Vec::new(), Vec::new());
        for field in self.record.fields {
            let (name, (element, count)) = (&field.name, elements(field));
            let (extent, each, part) = match field.layout.kind {
                LayoutKind::Array(..) => {
                    (format!("[{count}]"), format!("for (int k = 0; k < {count}; k++) "), "[k]")
                }
                _ => Default::default(),
            };
            members.push(format!("{} {name}{extent}[{length}];", element.spelling));
            reads.push(format!("{each}record.{name}{part} = {name}{part}[at];"));
            writes.push(format!("{each}{name}{part}[at] = record.{name}{part};"));
        }
        if self.gets {
            let body = format!("{record} record;\n{}\nreturn record;", reads.join("\n"));
            members
                .push(self.editor.block(&format!("__host__ __device__ {record} get(int at) const"), &body));
        }
        if self.sets {
            let head = format!("__host__ __device__ void set(int at, const {record}& record)");
            members.push(self.editor.block(&head, &writes.join("\n")));
        }
        let definition = self.editor.block(&format!("struct {}", self.name), &members.join("\n"));
        self.editor.precede_item(place, &format!("{constant}{definition};"))
    }

    /// The declaration that the arrays' length needs where it was a local variable, and the length.
    fn constant_length(&mut self, place: Span) -> Option<(String, String)> {
        let (subject, code) = (self.subject, self.subject.code);
        let mut length = self.length?;
        while let ExprKind::Cast(_, _, inner) | ExprKind::Paren(inner) = &length.kind {
            length = inner;
        }
        let is_constant = |each: &Variable| each.scope == Span::NONE && each.statement.end <= place.start;
        let is_visible = |expr: &&Expr| {
            parts_of(Node::Expr(expr)).iter().all(|part| code.variable(part).is_none_or(is_constant))
        };
        if is_visible(&length) {
            return Some((String::new(), subject.text(length.span).to_owned()));
        }
        let value = std::iter::successors(Some(length), |expr| code.source(expr)).take(4).find(is_visible)?;
        let name = self.editor.fresh(&[&format!("{}_COUNT", self.record.name().to_uppercase())]);
        self.editor.replace(value.span, &name)?;
        Some((format!("const int {name} = {};\n\n", subject.text(value.span)), name))
    }
}
