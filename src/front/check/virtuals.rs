//! Virtual functions. Each slot of a table holds a function, and then what to add to `this` for it.

use super::*;
use crate::front::ast::{Definition, Role};
use crate::ir::Storage;

const SLOT_BYTES: u64 = 16;

impl Checker<'_> {
    /// Lists the virtual functions of a class: those of its first such base, and then its own.
    pub(super) fn fill_slots(&mut self, class: ClassId) -> Checked<()> {
        if !self.program.classes[class].is_polymorphic {
            return Ok(());
        }
        let mut tables = self.classes[class]
            .bases
            .iter()
            .filter(|&&base| self.program.classes[base].is_polymorphic)
            .map(|&base| self.classes[base].slots.clone());
        let mut slots = tables.next().unwrap_or_default();
        let others: Vec<_> = tables.flatten().collect();
        for method in self.classes[class].methods.clone() {
            if let Some(slot) = slots.iter_mut().find(|slot| self.overrides(method, **slot)) {
                *slot = method;
            } else if self.functions[method].has(Keyword::Virtual)
                || others.iter().any(|&other| self.overrides(method, other))
            {
                slots.push(method);
            }
        }
        self.classes[class].slots = slots;
        Ok(())
    }

    fn overrides(&mut self, method: FnId, original: FnId) -> bool {
        let (first, second) = (&self.functions[method], &self.functions[original]);
        if first.role == Role::Destructor || second.role == Role::Destructor {
            return first.role == second.role;
        }
        self.program.functions[method].name == self.program.functions[original].name
            && !first.is_template()
            && self.has_same_params(method, original)
    }

    /// Points an object, and each base in it that has its own pointer, at the tables for its class.
    pub(super) fn install_tables(&mut self, class: ClassId, object: &Expr) -> Checked<Vec<Expr>> {
        let mut steps = Vec::new();
        // Each chain runs from the class down to one of its bases, with the offsets of those on the way.
        let mut chains = vec![vec![(class, 0)]];
        while let Some(chain) = chains.pop() {
            let (last, offset) = chain[chain.len() - 1];
            if !self.program.classes[last].is_polymorphic {
                continue;
            }
            chains.extend(
                self.program.classes[last]
                    .bases
                    .iter()
                    .map(|&(base, at)| [&chain[..], &[(base, offset + at)]].concat()),
            );
            if chain.len() == 1 || chain[chain.len() - 2].1 != offset {
                let table = self.table(&chain, object.span);
                steps.push(object.clone().field(offset, Type::VOID_POINTER).initialize(table));
            }
        }
        Ok(steps)
    }

    fn table(&mut self, chain: &[(ClassId, u64)], span: Span) -> Expr {
        let ((base, offset), mut data) = (chain[chain.len() - 1], Data::default());
        for original in self.classes[base].slots.clone() {
            let overrider = chain.iter().find_map(|&(class, at)| {
                self.classes[class]
                    .methods
                    .clone()
                    .into_iter()
                    .find(|&method| self.overrides(method, original))
                    .map(|method| (method, at))
            });
            let (method, at) = overrider.unwrap_or((original, offset));
            if !self.functions[method].decl.is_some_and(|decl| matches!(decl.definition, Definition::Pure)) {
                data.pointers
                    .push((data.bytes.len() as u64, Symbol::Function(self.use_function(method, span))));
            }
            data.bytes.extend([0; 8].into_iter().chain(at.wrapping_sub(offset).to_le_bytes()));
        }
        let ty = self.program.array(Type::LONG, Extent::Fixed(data.bytes.len() as u64 / 8));
        let table = self.hidden_variable(ty, Storage::Literal, data);
        self.program.variables[table].is_per_side = true;
        self.address(Expr::place(Kind::Global(table), ty, span)).retyped(Type::VOID_POINTER)
    }

    pub(super) fn virtual_slot(&self, method: FnId) -> Option<usize> {
        self.classes[self.functions[method].class?].slots.iter().position(|&slot| slot == method)
    }

    /// Calls the function in a slot of the table of the object that the first argument points at.
    pub(super) fn virtual_call(
        &mut self,
        slot: usize,
        mut args: Vec<Expr>,
        result: Type,
        span: Span,
    ) -> Expr {
        let (object_slot, object) = self.new_slot(Type::VOID_POINTER, span);
        let entry = object.clone().pointee(Type::VOID_POINTER).load().pointee(Type::VOID_POINTER);
        let word = |at, ty| entry.clone().field(slot as u64 * SLOT_BYTES + at, ty).load();
        let adjusted = object.within(|pointer| Kind::Offset(pointer, word(8, Type::LONG)));
        let pointer = std::mem::replace(&mut args[0], adjusted);
        Expr::value(Kind::Call { callee: word(0, Type::VOID_POINTER), args, extra: None }, result, span)
            .given(object_slot, pointer)
    }
}
