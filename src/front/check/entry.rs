//! Where a program starts: its variables are initialised, `main` runs, and they are destroyed.

use super::*;

impl Checker<'_> {
    /// The definition of a function in the global namespace, or the syntax error that it was lost to.
    pub fn find_entry(&mut self, name: &str) -> Option<Checked<FnId>> {
        let name = Name::new(name);
        let mut defined = self.definitions.get(&name).into_iter().flatten().copied();
        let found = defined.find(|&function| {
            self.functions[function].scope == self.global && !self.functions[function].is_template()
        });
        found.map(Ok).or_else(|| self.unparsed.get(&name).cloned().map(Err))
    }

    /// Defines the user's variables that nothing may have used yet, as their initialisers may have effects.
    /// It yields the faults in them.
    pub fn define_globals(&mut self) -> Vec<Fault> {
        let is_due = |info: &VariableInfo| {
            !info.decl.path.span.is_library()
                && self.is_namespace(info.scope)
                && !info.decl.specifiers.has(Keyword::Extern)
        };
        let due: Vec<_> = self.variables.iter().filter(|(_, info)| is_due(info)).map(|(id, _)| id).collect();
        due.into_iter().filter_map(|id| self.variable(id, self.program.variables[id].span).err()).collect()
    }

    /// The functions that initialise the variables used so far.
    pub fn initializers(&self) -> impl Iterator<Item = FnId> {
        self.initializers.iter().map(|initializer| initializer.1)
    }

    /// `int entry(int argc, char** argv)`
    pub fn entry(&mut self, main: FnId) -> Checked<FnId> {
        let (signature, span) = (self.signature(main)?, Span::NONE);
        let text = self.program.pointer(Type::CHAR);
        let types = [Type::INT, self.program.pointer(text)];
        let params = types.map(|ty| self.hidden_local(ty, span));
        let passed =
            params.iter().zip(types).map(|(&local, ty)| Expr::place(Kind::Local(local), ty, span).load());
        let given = passed.chain(std::iter::repeat(Expr::constant(0, Type::NULLPTR, span)));
        let args = signature
            .params
            .iter()
            .zip(given)
            .map(|(param, arg)| self.cast(ast::CastStyle::C, arg, param.ty, span));
        let args = args.collect::<Checked<_>>().map_err(|_| {
            mistake(self.program.functions[main].span, "`main` takes `()` or `(int argc, char** argv)`")
        })?;
        let mut status = self.call_function(main, None, args, false, span)?;
        if status.ty != Type::INT {
            status = Expr::constant(0, Type::INT, span).after(vec![status]);
        }
        let mut stmts = self.startup();
        stmts.push(Stmt::Return(status));
        if self.program.in_flight.is_some() && self.has_thrown() {
            let in_flight = self.program.in_flight.map(|variable| {
                Expr::place(Kind::Global(variable), Type::INT, span).assign(Expr::constant(
                    0,
                    Type::INT,
                    span,
                ))
            });
            stmts = vec![Stmt::Try(
                stmts,
                vec![Stmt::Expr(self.uncaught(span)?.after(in_flight.into_iter().collect()))],
            )];
        }
        Ok(self.made_function(Space::Host, Body::new(params.into(), Type::INT, stmts)))
    }

    /// The library's variables and those of templates come first, and then the user's in source order.
    fn startup(&mut self) -> Vec<Stmt> {
        let is_ordered = |id: VarId| {
            !self.program.variables[id].span.is_library() && self.is_namespace(self.variables[id].scope)
        };
        let mut initializers = self.initializers.clone();
        crate::sort::by_key(&mut initializers, |&(id, _)| is_ordered(id).then_some(id));
        let mut stmts = Vec::new();
        for (_, function) in initializers {
            let callee = self.address(Expr::place(Kind::Function(function), Type::VOID, Span::NONE));
            stmts.push(Stmt::Expr(Expr::effect(
                Kind::Call { callee, args: Vec::new(), extra: None },
                Span::NONE,
            )));
        }
        for (id, info) in self.variables.iter() {
            let Variable { ty, span, storage, .. } = self.program.variables[id];
            let is_users = !span.is_library()
                && self.is_namespace(info.scope)
                && matches!(info.state, Lazy::Done(Ok(())));
            if is_users && storage == crate::ir::Storage::Host && self.program.destructor(ty).is_some() {
                stmts.push(Stmt::Defer(Expr::effect(
                    Kind::Destroy(Expr::place(Kind::Global(id), ty, span)),
                    span,
                )));
            }
        }
        stmts
    }

    /// A kernel's name with its namespaces, and the template that it is an instance of.
    pub fn kernel_origin(&self, kernel: FnId) -> (String, Option<FnId>) {
        let info = &self.functions[kernel];
        (
            self.qualified(info.scope, self.program.functions[kernel].name),
            info.instance.as_ref().map(|instance| instance.0),
        )
    }

    pub fn is_template(&self, function: FnId) -> bool {
        self.functions[function].is_template()
    }

    /// Lays out what the types of some variables point at, so that they can be described.
    pub fn complete_pointees(&mut self, types: Vec<Type>) {
        let (mut stack, mut seen) = (types, rustc_hash::FxHashSet::default());
        while let Some(ty) = stack.pop() {
            if !seen.insert(ty.bare()) || seen.len() > 256 {
                continue;
            }
            stack.extend(self.program.pointee(ty).or(self.program.referent(ty)).or(self.program.element(ty)));
            if let Some(class) =
                self.program.class_of(ty).filter(|&class| self.lay_out(class, Span::NONE).is_ok())
            {
                stack.extend(self.program.classes[class].fields.iter().map(|field| field.ty));
            }
        }
    }
}
