//! Interned types, and their sizes on 64-bit Linux.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use strum::VariantArray;

use super::{ClassId, EnumId, FnId, LocalId, Program};
pub use crate::front::ast::Builtin;
use crate::ir::{Shape, Ty};
use crate::sort;

/// An index, then a bit for `volatile` and one for `const`. An array carries its elements' qualifiers.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Type(u32);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum TypeKind {
    Builtin(Builtin),
    Nullptr,
    /// Not known yet: that of a braced list, an overloaded name or an `auto` result.
    Unresolved,
    Pointer(Type),
    Reference(Type),
    RvalueReference(Type),
    Array(Type, Extent),
    /// See [`Program::function_type`].
    Function(u32),
    Class(ClassId),
    Enum(EnumId),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Extent {
    Unknown,
    Fixed(u64),
    /// A local variable holds it.
    Runtime(LocalId),
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct FunctionType {
    pub result: Type,
    pub params: Vec<Type>,
    pub is_variadic: bool,
}

const CONST: u32 = 1;
const VOLATILE: u32 = 2;
const QUALIFIERS: u32 = CONST | VOLATILE;

impl Type {
    pub const VOID: Self = Self::builtin(Builtin::Void);
    pub const BOOL: Self = Self::builtin(Builtin::Bool);
    pub const CHAR: Self = Self::builtin(Builtin::Char);
    pub const INT: Self = Self::builtin(Builtin::Int);
    pub const UNSIGNED: Self = Self::builtin(Builtin::Unsigned);
    pub const LONG: Self = Self::builtin(Builtin::Long);
    pub const SIZE: Self = Self::builtin(Builtin::UnsignedLong);
    pub const FLOAT: Self = Self::builtin(Builtin::Float);
    pub const DOUBLE: Self = Self::builtin(Builtin::Double);
    pub const NULLPTR: Self = Self(Self::DOUBLE.0 + 4);
    pub const UNRESOLVED: Self = Self(Self::NULLPTR.0 + 4);
    pub const VOID_POINTER: Self = Self(Self::UNRESOLVED.0 + 4);

    pub const fn builtin(builtin: Builtin) -> Self {
        Self((builtin as u32) << 2)
    }

    pub fn bare(self) -> Self {
        Self(self.0 & !QUALIFIERS)
    }

    pub fn is_const(self) -> bool {
        self.0 & CONST != 0
    }

    pub fn is_volatile(self) -> bool {
        self.0 & VOLATILE != 0
    }

    pub fn is_void(self) -> bool {
        self.bare() == Self::VOID
    }

    pub fn with(self, is_const: bool, is_volatile: bool) -> Self {
        Self(self.0 | u32::from(is_const) | u32::from(is_volatile) << 1)
    }

    pub fn without(self, is_const: bool, is_volatile: bool) -> Self {
        Self(self.0 & !Self(0).with(is_const, is_volatile).0)
    }

    pub fn as_const(self) -> Self {
        self.with(true, false)
    }

    /// With the qualifiers of another type too.
    pub fn qualified_as(self, other: Self) -> Self {
        Self(self.0 | other.0 & QUALIFIERS)
    }

    /// Whether it has every qualifier that another type has.
    pub fn covers(self, other: Self) -> bool {
        self.qualified_as(other) == self
    }

    pub fn is_float(self) -> bool {
        matches!(self.bare(), Self::FLOAT | Self::DOUBLE)
    }

    /// `bool`, a character or an integer, but no enumeration.
    pub fn is_integer(self) -> bool {
        (Self::BOOL.0..Self::FLOAT.0).contains(&self.0)
    }

    pub fn is_arithmetic(self) -> bool {
        self.is_integer() || self.is_float()
    }
}

pub(super) struct Types {
    kinds: Vec<TypeKind>,
    by_kind: FxHashMap<TypeKind, Type>,
    functions: Vec<Rc<FunctionType>>,
    by_function: FxHashMap<Rc<FunctionType>, u32>,
}

impl Default for Types {
    fn default() -> Self {
        let others = [TypeKind::Nullptr, TypeKind::Unresolved, TypeKind::Pointer(Type::VOID)];
        let kinds: Vec<_> = Builtin::VARIANTS.iter().copied().map(TypeKind::Builtin).chain(others).collect();
        let by_kind = kinds.iter().zip((0..).step_by(4).map(Type)).map(|(&kind, ty)| (kind, ty)).collect();
        Self { kinds, by_kind, functions: Vec::new(), by_function: FxHashMap::default() }
    }
}

impl Program {
    pub fn intern(&mut self, kind: TypeKind) -> Type {
        let kinds = &mut self.types.kinds;
        *self.types.by_kind.entry(kind).or_insert_with(|| {
            kinds.push(kind);
            Type((kinds.len() as u32 - 1) << 2)
        })
    }

    /// An array's element comes with the array's qualifiers.
    pub fn kind(&self, ty: Type) -> TypeKind {
        match self.types.kinds[ty.0 as usize >> 2] {
            TypeKind::Array(element, extent) => TypeKind::Array(element.qualified_as(ty), extent),
            kind => kind,
        }
    }

    pub fn pointer(&mut self, pointee: Type) -> Type {
        self.intern(TypeKind::Pointer(pointee))
    }

    /// A reference to a reference collapses.
    pub fn reference(&mut self, referent: Type, is_rvalue: bool) -> Type {
        match self.kind(referent) {
            TypeKind::Reference(_) => referent,
            TypeKind::RvalueReference(inner) => self.reference(inner, is_rvalue),
            _ if is_rvalue => self.intern(TypeKind::RvalueReference(referent)),
            _ => self.intern(TypeKind::Reference(referent)),
        }
    }

    pub fn array(&mut self, element: Type, extent: Extent) -> Type {
        self.intern(TypeKind::Array(element.bare(), extent)).qualified_as(element)
    }

    pub fn class_type(&mut self, class: ClassId) -> Type {
        self.intern(TypeKind::Class(class))
    }

    pub fn function(&mut self, function: FunctionType) -> Type {
        let functions = &mut self.types.functions;
        let index = *self.types.by_function.entry(Rc::new(function)).or_insert_with_key(|function| {
            functions.push(function.clone());
            functions.len() as u32 - 1
        });
        self.intern(TypeKind::Function(index))
    }

    pub fn function_type(&self, ty: Type) -> Option<Rc<FunctionType>> {
        let TypeKind::Function(index) = self.kind(ty) else { return None };
        Some(self.types.functions[index as usize].clone())
    }

    pub fn class_of(&self, ty: Type) -> Option<ClassId> {
        if let TypeKind::Class(class) = self.kind(ty) { Some(class) } else { None }
    }

    pub fn pointee(&self, ty: Type) -> Option<Type> {
        if let TypeKind::Pointer(pointee) = self.kind(ty) { Some(pointee) } else { None }
    }

    pub fn referent(&self, ty: Type) -> Option<Type> {
        if let TypeKind::Reference(to) | TypeKind::RvalueReference(to) = self.kind(ty) {
            Some(to)
        } else {
            None
        }
    }

    pub fn without_reference(&self, ty: Type) -> Type {
        self.referent(ty).unwrap_or(ty)
    }

    pub fn element(&self, ty: Type) -> Option<Type> {
        if let TypeKind::Array(element, _) = self.kind(ty) { Some(element) } else { None }
    }

    /// What is left without extents.
    pub fn innermost(&self, ty: Type) -> Type {
        std::iter::successors(Some(ty), |&ty| self.element(ty)).last().unwrap_or(ty)
    }

    /// The type that a value has once it is passed on: arrays and functions become pointers.
    pub fn decay(&mut self, ty: Type) -> Type {
        match self.kind(ty) {
            TypeKind::Array(element, _) => self.pointer(element),
            TypeKind::Function(_) => self.pointer(ty),
            _ => ty.bare(),
        }
    }

    /// An enumeration's integer type, or else the type itself, without qualifiers.
    pub fn underlying(&self, ty: Type) -> Type {
        if let TypeKind::Enum(id) = self.kind(ty) { self.enums[id].underlying } else { ty.bare() }
    }

    pub fn is_signed(&self, ty: Type) -> bool {
        use Builtin::{Char, Int, Long, LongLong, Short, SignedChar};
        matches!(
            self.kind(self.underlying(ty)),
            TypeKind::Builtin(Char | SignedChar | Short | Int | Long | LongLong)
        )
    }

    /// A class or an array, which lives in memory.
    pub fn is_aggregate(&self, ty: Type) -> bool {
        matches!(self.kind(ty), TypeKind::Class(_) | TypeKind::Array(..))
    }

    /// The type of its values in the IR. That of an aggregate is its address.
    pub fn value_type(&self, ty: Type) -> Ty {
        let TypeKind::Builtin(builtin) = self.kind(self.underlying(ty)) else { return Ty::Ptr };
        match builtin {
            Builtin::Void => Ty::Void,
            Builtin::Bool => Ty::I1,
            Builtin::Char | Builtin::SignedChar | Builtin::UnsignedChar => Ty::I8,
            Builtin::Short | Builtin::UnsignedShort => Ty::I16,
            Builtin::Int | Builtin::Unsigned => Ty::I32,
            Builtin::Long | Builtin::UnsignedLong | Builtin::LongLong | Builtin::UnsignedLongLong => Ty::I64,
            Builtin::Float => Ty::F32,
            Builtin::Double => Ty::F64,
        }
    }

    /// The type of a scalar in memory.
    pub fn stored_type(&self, ty: Type) -> Ty {
        Some(self.value_type(ty)).filter(|&ty| ty != Ty::I1).unwrap_or(Ty::I8)
    }

    /// Zero for an array whose extent is not fixed. As in GCC, `void` has one byte.
    pub fn size_of(&self, ty: Type) -> u64 {
        match self.kind(ty) {
            TypeKind::Array(element, Extent::Fixed(count)) => self.size_of(element).saturating_mul(count),
            TypeKind::Array(..) => 0,
            TypeKind::Class(class) => self.classes[class].size,
            _ => self.value_type(ty).size().max(1).into(),
        }
    }

    pub fn align_of(&self, ty: Type) -> u32 {
        let ty = self.innermost(ty);
        self.class_of(ty).map_or_else(|| self.value_type(ty).size(), |class| self.classes[class].align).max(1)
    }

    /// Whether its size is known only when the program runs.
    pub fn has_runtime_size(&self, ty: Type) -> bool {
        match self.kind(ty) {
            TypeKind::Array(element, extent) => {
                matches!(extent, Extent::Runtime(_)) || self.has_runtime_size(element)
            }
            _ => false,
        }
    }

    /// The destructor of a class, or of an array's elements.
    pub fn destructor(&self, ty: Type) -> Option<FnId> {
        self.classes[self.class_of(self.innermost(ty))?].destructor
    }

    /// Where each base and field of a class starts, in order. Empty for any other type.
    pub fn member_offsets(&self, ty: Type) -> Vec<u32> {
        let Some(class) = self.class_of(ty).map(|class| &self.classes[class]) else { return Vec::new() };
        let offsets =
            class.bases.iter().map(|base| base.1).chain(class.fields.iter().map(|field| field.offset));
        let mut offsets: Vec<_> = offsets.map(|offset| offset as u32).collect();
        sort::by_key(&mut offsets, |&offset| offset);
        offsets.dedup();
        offsets
    }

    pub fn shape(&self, ty: Type) -> Shape {
        let (mut fields, mut visits) = (Vec::new(), 8 * Shape::MAX_FIELDS);
        let fits =
            self.scalars(ty, 0, &mut fields, &mut visits).is_some() && fields.len() <= Shape::MAX_FIELDS;
        fields.retain(|_| fits);
        sort::by_key(&mut fields, |field| field.0);
        let mut end = 0;
        fields.retain(|&(offset, ty)| {
            let is_apart = offset >= end;
            end = end.max(offset + ty.size());
            is_apart
        });
        Shape { size: self.size_of(ty), fields }
    }

    /// Lists a type's scalars, unless that takes too many visits.
    fn scalars(&self, ty: Type, offset: u64, fields: &mut Vec<(u32, Ty)>, visits: &mut usize) -> Option<()> {
        *visits = visits.checked_sub(1)?;
        match self.kind(ty) {
            TypeKind::Array(element, Extent::Fixed(count)) => {
                let stride = self.size_of(element);
                (0..count)
                    .try_for_each(|index| self.scalars(element, offset + index * stride, fields, visits))?;
            }
            TypeKind::Array(..) => {}
            TypeKind::Class(class) => self.class_scalars(class, offset, fields, visits)?,
            _ => fields.push((offset.try_into().ok()?, self.stored_type(ty))),
        }
        Some(())
    }

    fn class_scalars(
        &self,
        class: ClassId,
        offset: u64,
        fields: &mut Vec<(u32, Ty)>,
        visits: &mut usize,
    ) -> Option<()> {
        let class = &self.classes[class];
        if class.is_union || class.fields.iter().any(|field| field.bits.is_some()) {
            // Its members overlap, so words stand for them.
            let words = [Ty::I8, Ty::I16, Ty::I32, Ty::I64];
            let widest = class.fields.iter().map(|field| self.align_of(field.ty)).max().unwrap_or(1);
            let word = words[widest.min(class.align).ilog2().min(3) as usize];
            let count = class.size / u64::from(word.size());
            *visits = visits.checked_sub(count.try_into().ok()?)?;
            fields.extend((0..count as u32).map(|index| (offset as u32 + index * word.size(), word)));
            return Some(());
        }
        if class.is_polymorphic {
            fields.push((offset as u32, Ty::Ptr));
        }
        for &(base, at) in &class.bases {
            *visits = visits.checked_sub(1)?;
            self.class_scalars(base, offset + at, fields, visits)?;
        }
        class
            .fields
            .iter()
            .try_for_each(|field| self.scalars(field.ty, offset + field.offset, fields, visits))
    }
}
