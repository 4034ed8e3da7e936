//! Describes the program's types to the stages after it.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::program::{ClassId, Extent, LocalId, Program, Type, TypeKind};
use super::{Field, Layout, LayoutKind};
use crate::source::Span;

/// How many pointers, extents and classes deep a description goes.
const MAX_DEPTH: u32 = 8;
const MAX_PARTS: u32 = 100_000;

pub struct Describer<'a> {
    program: &'a Program,
    known: FxHashMap<Type, Rc<Layout>>,
    open: Vec<ClassId>,
    /// How many parts have been described in the whole compilation.
    parts: &'a mut u32,
}

impl<'a> Describer<'a> {
    pub fn new(program: &'a Program, parts: &'a mut u32) -> Self {
        Self { program, known: FxHashMap::default(), open: Vec::new(), parts }
    }

    /// The user's variables, parameters and fields.
    pub fn variables(&mut self) -> Vec<(Span, Rc<Layout>)> {
        let program = self.program;
        let locals = program.locals.values().map(|local| (local.span, local.ty));
        let globals = program.variables.values().map(|variable| (variable.span, variable.ty));
        let fields =
            program.classes.values().flat_map(|class| &class.fields).map(|field| (field.span, field.ty));
        let named = locals
            .chain(globals)
            .chain(fields)
            .filter(|&(span, ty)| !span.is_library() && span.start < span.end && ty != Type::UNRESOLVED);
        named.map(|(span, ty)| (span, self.whole(ty))).collect()
    }

    pub fn param(&mut self, local: LocalId) -> Field {
        let local = &self.program.locals[local];
        Field {
            name: local.name.to_string(),
            span: local.span,
            offset: 0,
            layout: (*self.whole(local.ty)).clone(),
        }
    }

    fn whole(&mut self, ty: Type) -> Rc<Layout> {
        let layout = self.known.get(&ty).cloned().unwrap_or_else(|| Rc::new(self.layout(ty, 0)));
        self.known.insert(ty, layout.clone());
        layout
    }

    fn layout(&mut self, ty: Type, depth: u32) -> Layout {
        let program = self.program;
        *self.parts += 1;
        let kind = match program.kind(program.underlying(ty).qualified_as(ty)) {
            TypeKind::Builtin(_) if ty.is_void() => LayoutKind::Opaque,
            TypeKind::Builtin(_) if ty.is_float() => LayoutKind::Float,
            TypeKind::Builtin(_) if ty.bare() == Type::BOOL => LayoutKind::Bool,
            TypeKind::Builtin(_) => LayoutKind::Integer { signed: program.is_signed(ty) },
            _ if depth > MAX_DEPTH || *self.parts > MAX_PARTS => LayoutKind::Opaque,
            TypeKind::Pointer(to) | TypeKind::Reference(to) | TypeKind::RvalueReference(to) => {
                LayoutKind::Pointer(Rc::new(self.layout(to, depth + 1)))
            }
            TypeKind::Array(element, extent) => LayoutKind::Array(
                Rc::new(self.layout(element, depth + 1)),
                if let Extent::Fixed(count) = extent { count } else { 0 },
            ),
            TypeKind::Class(class) if program.classes[class].is_complete && !self.open.contains(&class) => {
                self.open.push(class);
                let fields = self.fields(class, 0, depth + 1);
                self.open.pop();
                LayoutKind::Record(fields)
            }
            _ => LayoutKind::Opaque,
        };
        let spelling =
            program.spell(if program.element(ty).is_some() { ty } else { ty.without(true, false) });
        Layout {
            spelling,
            is_const: ty.is_const(),
            size: program.size_of(ty),
            align: program.align_of(ty),
            kind,
        }
    }

    fn fields(&mut self, class: ClassId, start: u64, depth: u32) -> Vec<Field> {
        let class = &self.program.classes[class];
        let mut fields: Vec<_> =
            class.bases.iter().flat_map(|&(base, offset)| self.fields(base, start + offset, depth)).collect();
        for field in &class.fields {
            fields.push(Field {
                name: field.name.to_string(),
                span: field.span,
                offset: start + field.offset,
                layout: self.layout(field.ty, depth),
            });
        }
        fields
    }
}
