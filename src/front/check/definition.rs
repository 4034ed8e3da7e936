//! Links a function's declaration to its definition, which may be a specialisation or outside its class.

use super::deduce::Deduction;
use super::function::is_definition;
use super::template::{Arguments, flatten};
use super::*;
use crate::front::ast::TemplateParam;

impl<'a> Checker<'a> {
    /// Notes that code needs a function, and yields its definition.
    pub(super) fn use_function(&mut self, function: FnId, span: Span) -> FnId {
        let (function, site) =
            (self.definition(function), if span.is_library() { self.frame.site } else { span });
        let info = &mut self.functions[function];
        if info.site.is_library() {
            info.site = site;
            if info.instance.is_some()
                && self.program.functions[function].space == Space::Kernel
                && !info.is_library()
            {
                self.kernels.push(function);
            }
        }
        function
    }

    /// The declaration that holds a function's body: a specialisation, itself, or one further on.
    pub(super) fn definition(&mut self, function: FnId) -> FnId {
        let info = &self.functions[function];
        let Some(decl) = info.decl.filter(|_| info.definition.is_none()) else {
            return info.definition.unwrap_or(function);
        };
        let is_instance =
            info.instance.is_some() || info.class.is_some_and(|class| self.classes[class].instance.is_some());
        let mut found = Some(function).filter(|_| is_definition(decl));
        if is_instance || found.is_none() {
            for candidate in self.definitions.get(&decl.path.name()).cloned().unwrap_or_default() {
                let Some(other) = self.functions[candidate].decl else { continue };
                let is_explicit =
                    other.heads.outer.is_empty() && other.heads.own.as_ref().is_none_or(Vec::is_empty);
                // The user's definitions come after the library's, and win.
                if (is_explicit
                    || found.is_none_or(|found| found != function && self.functions[found].is_library()))
                    && let Some(definition) = self.as_definition(function, candidate, other)
                {
                    found = Some(definition);
                }
            }
        }
        let found = found.unwrap_or(function);
        self.functions[function].definition = Some(found);
        self.functions[found].definition = Some(found);
        found
    }

    /// A candidate as the definition of a function, if it is that.
    fn as_definition(&mut self, function: FnId, candidate: FnId, decl: &'a ast::Function) -> Option<FnId> {
        self.spend(decl.path.span).ok()?;
        let FunctionInfo { class, scope, is_static, special, ref instance, .. } = self.functions[function];
        let arguments = instance.as_ref().map_or_else(Arguments::default, |instance| instance.1.clone());
        let (lexical, own) = (self.functions[candidate].scope, decl.heads.own.as_deref());
        match own {
            Some([]) if arguments.is_empty() && class.is_none() => return None,
            Some([]) => {}
            _ => (own.unwrap_or_default().len() == arguments.len()).then_some(())?,
        }
        let outer = match class {
            Some(class) if decl.path.is_qualified() => {
                self.member_scope(class, &decl.path, &decl.heads.outer, lexical)?
            }
            Some(class) => Some(lexical).filter(|&lexical| lexical == self.classes[class].scope)?,
            None => {
                let named = self.within(lexical, |this| this.qualifier_scope(&decl.path)).ok()?;
                let (home, wanted) =
                    (named.unwrap_or(self.namespace_around(lexical)), self.namespace_around(scope));
                (home == wanted || self.scopes[wanted].imports.contains(&home) && home == self.library)
                    .then_some(named.unwrap_or(lexical))?
            }
        };
        if let Some(written) = &decl.path.last.arguments {
            let written = self.within(lexical, |this| this.template_arguments(written)).ok()?;
            let is_same = |pair: (&Entity, &Entity)| {
                matches!(pair, (Entity::Constant(_, a), Entity::Constant(_, b)) if a == b) || pair.0 == pair.1
            };
            written.iter().zip(&flatten(&arguments)).all(is_same).then_some(())?;
        }
        let id = if outer == lexical && arguments.is_empty() {
            candidate
        } else {
            self.copy_in(candidate, outer, arguments)
        };
        self.has_same_params(function, id).then_some(())?;
        // Only its result may tell which instance a specialisation is for.
        let results = [self.signature(function).ok()?.result, self.signature(id).ok()?.result];
        (results[0] == results[1] || !own.is_some_and(<[_]>::is_empty)).then_some(())?;
        let info = &mut self.functions[id];
        (info.class, info.is_static, info.special) = (class, is_static, special);
        let (declared, defined) =
            (self.program.functions[function].space, &mut self.program.functions[id].space);
        if *defined == Space::Host || declared == Space::Both {
            *defined = declared;
        }
        Some(id)
    }

    /// The scope for a member that is defined outside its class, if its path names this class.
    pub(super) fn member_scope(
        &mut self,
        class: ClassId,
        path: &'a ast::Path,
        params: &'a [TemplateParam],
        lexical: ScopeId,
    ) -> Option<ScopeId> {
        let (own, mut deduction) = (self.classes[class].scope, Deduction::new(params));
        (path.qualifiers.last()?.ident.name == self.classes[class].ident.name).then_some(())?;
        let owners = self.enclosing(own).filter_map(|scope| {
            if let scope::Owner::Class(class) = self.scopes[scope].owner { Some(class) } else { None }
        });
        let instances: Vec<_> = owners.map(|owner| self.classes[owner].instance.clone()).collect();
        let scope = self.new_scope(lexical);
        let arguments = self.within(scope, |this| {
            for (segment, instance) in path.qualifiers.iter().rev().zip(instances) {
                if let (Some(patterns), Some((_, arguments))) = (&segment.arguments, instance) {
                    this.deduce_arguments(patterns, &flatten(&arguments), &mut deduction).then_some(())?;
                }
            }
            let arguments = this.bind_params(params, deduction.values, path.span).ok()?;
            (this.qualifier_scope(path).ok()? == Some(own)).then_some(arguments)
        })?;
        Some(if params.is_empty() { own } else { self.scope_binding(own, params, &arguments) })
    }
}
