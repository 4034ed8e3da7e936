//! `sizeof`, `alignof`, and the compiler's builtins that take types.

use super::rank::Users;
use super::*;
use crate::front::ast::{Argument, ExprKind, Query};

impl<'a> Checker<'a> {
    pub(super) fn query(&mut self, query: Query, arguments: &'a [Argument], span: Span) -> Checked<Expr> {
        let size = |bytes| Expr::constant(bytes, Type::SIZE, span);
        Ok(match (query, arguments) {
            (Query::Sizeof, [operand]) => {
                let ty = self.sized_type(operand)?;
                self.runtime_uses += u32::from(self.program.has_runtime_size(ty));
                self.scalar_cast(self.size_of(ty, span), Type::SIZE)
            }
            (Query::Alignof, [operand]) => {
                self.sized_type(operand).map(|ty| size(self.program.align_of(ty).into()))?
            }
            (Query::PackSize, [pack]) => {
                match pack.as_path().and_then(|path| self.lookup(path.name(), Want::Anything)) {
                    Some(Entity::Pack(elements)) => size(elements.len() as u64),
                    _ => bail!(pack.span(), "expected the name of a pack"),
                }
            }
            // Equal strings are one object, so this compares as `typeid` does.
            (Query::Typeid | Query::BuiltinTypeName, [operand]) => {
                let ty = self.operand_type(operand)?;
                let name =
                    self.string(self.spell(self.program.without_reference(ty).bare()).as_bytes(), span);
                self.rvalue(name)?
            }
            (Query::BuiltinIsDevice, []) => Expr::value(Kind::IsDevice, Type::BOOL, span),
            (Query::BuiltinOffsetof, [ty, member]) => {
                let object = Expr::constant(0, Type::VOID_POINTER, span).pointee(self.sized_type(ty)?);
                let part = self.designated_part(object, member.into())?;
                let address = self.address(part);
                size(self.constant_value(self.scalar_cast(address, Type::SIZE))?)
            }
            (Query::BuiltinBitCast, [ty, value]) => {
                let (ty, value) = (self.object_type(ty)?, self.operand_value(value)?);
                self.bit_cast(value, ty)?
            }
            (Query::BuiltinVaStart, [list, ..]) => {
                let list = self.argument_list(list)?;
                list.assign(Expr::value(Kind::ExtraArguments, Type::VOID_POINTER, span))
            }
            (Query::BuiltinVaArg, [list, ty]) => {
                let (list, ty) = (self.argument_list(list)?, self.object_type(ty)?);
                let (old, current) = self.new_slot(Type::VOID_POINTER, span);
                let value =
                    current.within(|pointer| Kind::Offset(pointer, Expr::constant(8, Type::LONG, span)));
                Expr::value(Kind::Update { place: list, old, value }, Type::VOID_POINTER, span)
                    .pointee(ty)
                    .load()
            }
            (Query::BuiltinVaEnd, _) => Expr::nothing(span),
            _ => {
                let types = arguments
                    .iter()
                    .map(|argument| self.operand_type(argument))
                    .collect::<Checked<Vec<_>>>()?;
                Expr::constant(self.type_trait(query, &types, span)?.into(), Type::BOOL, span)
            }
        })
    }

    fn type_trait(&mut self, query: Query, types: &[Type], span: Span) -> Checked<bool> {
        Ok(match (query, types) {
            (Query::IsEnum, &[ty]) => matches!(self.program.kind(ty), TypeKind::Enum(_)),
            (Query::IsClass, &[ty]) => self.program.class_of(ty).is_some(),
            (Query::IsBaseOf, &[base, derived]) => self.derivation(derived, base).is_some(),
            (Query::IsTriviallyCopyable, &[ty]) => {
                self.complete(ty, span)?;
                let traits = self.traits(ty);
                !traits.needs_copy_constructor
                    && !traits.needs_assignment
                    && self.program.destructor(ty).is_none()
            }
            (Query::IsConvertible, &[from, to]) => {
                let value = self.call_result(Expr::value(Kind::Nothing, from, span));
                self.rank(&value, to, Users::Implicit).is_some()
            }
            _ => bail!(span, "this has the wrong number of operands"),
        })
    }

    /// A type, or the type of an expression that is not run.
    fn operand_type(&mut self, operand: &'a Argument) -> Checked<Type> {
        match self.without_running(|this| this.type_or_value(operand.into()))? {
            Ok(Entity::Type(ty)) => Ok(ty),
            Err(value) if value.ty != Type::UNRESOLVED => Ok(value.ty),
            _ => bail!(operand.span(), "expected a type or a value"),
        }
    }

    fn sized_type(&mut self, operand: &'a Argument) -> Checked<Type> {
        let ty = self.operand_type(operand).map(|ty| self.program.without_reference(ty))?;
        self.complete(ty, operand.span()).map(|()| ty)
    }

    fn object_type(&mut self, operand: &'a Argument) -> Checked<Type> {
        let ty = self.sized_type(operand)?;
        if ty.is_void() || self.program.function_type(ty).is_some() {
            bail!(operand.span(), "there is no value of the type `{}`", self.spell(ty));
        }
        Ok(ty)
    }

    fn argument_list(&mut self, operand: &'a Argument) -> Checked<Expr> {
        let list = self.operand_value(operand)?;
        if !list.is_place() || self.program.pointee(list.ty).is_none() {
            bail!(list.span, "expected a `va_list`, found `{}`", self.spell(list.ty));
        }
        Ok(list)
    }

    fn operand_value(&mut self, operand: &'a Argument) -> Checked<Expr> {
        self.type_or_value(operand.into())?
            .err()
            .ok_or_else(|| mistake(operand.span(), "expected a value, not a type"))
    }

    /// The part of an object that `a.b[1]` names in `offsetof`.
    fn designated_part(&mut self, object: Expr, designator: ast::Node<'a>) -> Checked<Expr> {
        let span = designator.span();
        let (object, member) = match designator {
            ast::Node::Type(ty) if let Some(path) = ty.as_path() => (object, path),
            ast::Node::Expr(ast::Expr { kind: ExprKind::Path(path), .. }) => (object, &**path),
            ast::Node::Expr(ast::Expr { kind: ExprKind::Member { base, member, .. }, .. }) => {
                (self.designated_part(object, ast::Node::Expr(base))?, &**member)
            }
            ast::Node::Expr(ast::Expr { kind: ExprKind::Index { base, index }, .. }) => {
                let (array, index) =
                    (self.designated_part(object, ast::Node::Expr(base))?, self.constant_integer(index)?);
                return Ok(self.element(array, Expr::constant(index, Type::LONG, span)));
            }
            _ => bail!(span, "expected the name of a field"),
        };
        self.member(&object, member).and_then(|entity| self.member_value(object, entity, span))
    }

    fn bit_cast(&mut self, value: Expr, ty: Type) -> Checked<Expr> {
        let value = self.rvalue(value)?;
        if self.program.size_of(ty) > self.program.size_of(value.ty) {
            bail!(value.span, "`{}` is larger than `{}`", self.spell(ty), self.spell(value.ty));
        }
        Ok(match value.as_constant() {
            Some(bits) if !self.program.is_aggregate(ty) => self.constant(bits, ty, value.span),
            _ => value.materialized().field(0, ty).load(),
        })
    }
}
