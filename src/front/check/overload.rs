//! Chooses among functions of one name.

use std::cmp::Ordering;

use super::deduce::Deduction;
use super::rank::{ELLIPSIS, EXACT, Rank, Users};
use super::*;

#[derive(Clone)]
pub struct Overloads {
    pub functions: Rc<Vec<FnId>>,
    /// The template arguments that follow the name.
    pub explicit: Option<Vec<Entity>>,
}

/// What the first argument is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Receiver {
    /// An argument like the rest.
    None,
    /// The object before `.`, which a static function ignores.
    Object,
    /// An operand: the object of a member, and otherwise an argument.
    Operand,
}

pub enum NoChoice {
    /// With why the first function that could not even be considered could not be.
    NoneSuits(Option<Fault>),
    Ambiguous(FnId, FnId),
}

struct Candidate {
    function: FnId,
    ranks: Vec<Rank>,
    /// How many parameters have arguments.
    count: usize,
}

impl<'a> Checker<'a> {
    pub(super) fn choose(
        &mut self,
        functions: &[FnId],
        explicit: Option<&[Entity]>,
        receiver: Receiver,
        args: &[Expr],
        users: Users,
    ) -> Result<FnId, NoChoice> {
        let (mut viable, mut reason) = (Vec::new(), None);
        for &function in functions {
            match self.candidate(function, explicit, receiver, args, users) {
                Ok(candidate) => viable.extend(candidate),
                Err(fault) => reason = reason.or(Some(fault)),
            }
        }
        // A function for the other side does not hide the library's.
        if viable.iter().any(|candidate| self.functions[candidate.function].is_library()) {
            viable.retain(|candidate| self.is_on_this_side(candidate.function));
        }
        let best = (0..viable.len())
            .reduce(|best, next| if self.is_better(&viable[next], &viable[best]) { next } else { best });
        let best = &viable[best.ok_or(NoChoice::NoneSuits(reason))?];
        let rivals: Vec<_> = viable
            .iter()
            .filter(|other| other.function != best.function && !self.is_better(best, other))
            .collect();
        // The library declares other overloads than CUDA's own do, so its ambiguities are not the user's.
        let mut users_own = rivals
            .iter()
            .copied()
            .chain([best])
            .filter(|candidate| !self.functions[candidate.function].is_library());
        match (users_own.next(), users_own.next()) {
            (Some(only), None) => Ok(only.function),
            (Some(first), Some(second)) => Err(NoChoice::Ambiguous(second.function, first.function)),
            _ => {
                let cost = |candidate: &&Candidate| {
                    candidate.ranks.iter().map(|rank| rank.level + 100 * u32::from(rank.narrows)).sum::<u32>()
                };
                Ok([best].into_iter().chain(rivals.iter().copied()).min_by_key(cost).unwrap_or(best).function)
            }
        }
    }

    fn is_on_this_side(&self, function: FnId) -> bool {
        let caller = self.frame.function.map(|caller| self.program.functions[caller].space);
        !matches!(
            (caller, self.program.functions[function].space),
            (Some(Space::Host), Space::Device) | (Some(Space::Device | Space::Kernel), Space::Host)
        )
    }

    fn candidate(
        &mut self,
        function: FnId,
        explicit: Option<&[Entity]>,
        receiver: Receiver,
        args: &[Expr],
        users: Users,
    ) -> Checked<Option<Candidate>> {
        let info = &self.functions[function];
        let has_object =
            receiver == Receiver::Object || receiver == Receiver::Operand && info.class.is_some();
        let (object, args) = (args.first().filter(|_| has_object), &args[usize::from(has_object)..]);
        if explicit.is_some() && !info.is_template() || !self.may_take(function, args.len()) {
            return Ok(None);
        }
        let Some(function) = self.deduced_instance(function, explicit.unwrap_or_default(), args)? else {
            return Ok(None);
        };
        let signature = self.signature(function)?;
        let lacks_argument = signature.params.get(args.len()).is_some_and(|param| param.default().is_none());
        if lacks_argument || args.len() > signature.params.len() && !signature.is_variadic {
            return Ok(None);
        }
        let is_method = self.functions[function].is_method();
        let object = object.map(|object| {
            if is_method { self.rank_object(object, signature.object) } else { Some(Rank::of(EXACT)) }
        });
        let ranks = args.iter().enumerate().map(|(index, arg)| match signature.params.get(index) {
            Some(param) => self.rank(arg, param.ty, users),
            None => Some(Rank::of(ELLIPSIS)),
        });
        Ok(object.into_iter().chain(ranks).collect::<Option<_>>().map(|ranks| Candidate {
            function,
            ranks,
            count: args.len(),
        }))
    }

    /// Rules out most functions by their number of parameters, before any type is resolved.
    fn may_take(&self, function: FnId, count: usize) -> bool {
        let Some(written) = self.functions[function].decl.map(ast::Function::signature) else { return true };
        let has_pack =
            written.params.iter().any(|param| matches!(*param.ty.kind, ast::TypeKind::Expansion(_)));
        has_pack
            || written
                .params
                .get(count)
                .map_or(written.is_variadic || count == written.params.len(), |next| next.default.is_some())
    }

    /// The function itself, or the instance of a template for some arguments.
    fn deduced_instance(
        &mut self,
        function: FnId,
        explicit: &[Entity],
        args: &[Expr],
    ) -> Checked<Option<FnId>> {
        let info = &self.functions[function];
        let Some(decl) = info.decl.filter(|_| info.is_template()) else { return Ok(Some(function)) };
        let Some(mut deduction) = Deduction::with_explicit(info.template_params(), explicit) else {
            return Ok(None);
        };
        if !self.within(info.scope, |this| this.deduce_call(&decl.signature().params, args, &mut deduction)) {
            return Ok(None);
        }
        self.instantiate(function, deduction, args.first().map_or(decl.path.span, |arg| arg.span)).map(Some)
    }

    fn is_better(&mut self, first: &Candidate, second: &Candidate) -> bool {
        let mut orders = first.ranks.iter().zip(&second.ranks).map(|(a, b)| a.compare(*b));
        if orders.clone().any(Ordering::is_gt) {
            return false;
        }
        if orders.any(Ordering::is_lt) {
            return true;
        }
        let (a, b) = (&self.functions[first.function], &self.functions[second.function]);
        let templates =
            (a.instance.as_ref().map(|instance| instance.0), b.instance.as_ref().map(|instance| instance.0));
        if a.is_library() != b.is_library() && !a.is_generated() && !b.is_generated() {
            return b.is_library();
        }
        match templates {
            (None, Some(_)) => return true,
            (Some(_), None) => return false,
            (Some(a), Some(b)) => {
                match (self.is_as_specialized(a, b, first.count), self.is_as_specialized(b, a, first.count)) {
                    (true, false) => return true,
                    (false, true) => return false,
                    _ => {}
                }
            }
            (None, None) => {}
        }
        // Of two declarations of one function, the first has the default arguments.
        let derived = self.functions[first.function]
            .class
            .zip(self.functions[second.function].class)
            .filter(|pair| pair.0 != pair.1);
        match derived {
            Some((a, b)) => self.base_offset(a, b).is_some(),
            None => {
                templates.0.unwrap_or(first.function) < templates.1.unwrap_or(second.function)
                    && self.has_same_params(first.function, second.function)
            }
        }
    }

    /// Whether the second template takes whatever the first does, for its first parameters.
    fn is_as_specialized(&mut self, first: FnId, second: FnId, count: usize) -> bool {
        let (Some(special), Some(general)) = (self.functions[first].decl, self.functions[second].decl) else {
            return false;
        };
        let [special, general] = [special, general].map(|decl| &decl.signature().params);
        let is_pack = |param: &ast::Param| matches!(*param.ty.kind, ast::TypeKind::Expansion(_));
        if special.iter().any(is_pack) && !general.iter().any(is_pack)
            || special.iter().any(is_pack) && special.len() < general.len()
        {
            return false;
        }
        let scope =
            self.placeholder_scope(self.functions[first].scope, self.functions[first].template_params());
        let mut deduction = Deduction::new(self.functions[second].template_params());
        special.iter().zip(general).take(count).filter(|pair| !is_pack(pair.0) && !is_pack(pair.1)).all(
            |(special, general)| {
                let Ok(ty) = self.within(scope, |this| this.resolve_type(&special.ty)) else { return true };
                let is_reference = matches!(
                    *general.ty.kind,
                    ast::TypeKind::Reference(_) | ast::TypeKind::RvalueReference(_)
                );
                let (pattern, ty) = (
                    general.ty.inner().filter(|_| is_reference).unwrap_or(&general.ty),
                    self.program.without_reference(ty),
                );
                let loses_const = match (pattern.inner(), self.program.pointee(ty)) {
                    (Some(inner), Some(pointee)) => inner.is_const && !pointee.is_const(),
                    _ => {
                        is_reference
                            && pattern.is_const
                            && !ty.is_const()
                            && special.ty.inner().is_some_and(|inner| {
                                inner.as_path().is_some_and(|path| path.last.arguments.is_none())
                            })
                    }
                };
                !loses_const
                    && self.within(self.functions[second].scope, |this| {
                        match deduction.is_mentioned_in(pattern) {
                            true => this.deduce(pattern, ty.bare(), &mut deduction),
                            false => this.resolve_type(pattern).is_ok_and(|fixed| fixed.bare() == ty.bare()),
                        }
                    })
            },
        )
    }

    /// The function, among those that an expression names, that a pointer or a reference asks for.
    pub(super) fn overload_for(&mut self, name: &Expr, ty: Type) -> Option<FnId> {
        let Kind::Unresolved(unresolved) = &name.kind else { return None };
        let &Unresolved::Overloads(index) = &**unresolved else { return None };
        let Overloads { functions, explicit } = self.overloads[index].clone();
        let wanted = self.program.pointee(ty).unwrap_or(ty);
        let params = self.program.function_type(wanted)?.params.clone();
        let args: Vec<_> =
            params.iter().map(|&ty| self.call_result(Expr::value(Kind::Nothing, ty, name.span))).collect();
        let chosen = self.choose(&functions, explicit.as_deref(), Receiver::None, &args, Users::None).ok()?;
        (self.type_of_function(chosen).ok()? == wanted).then_some(chosen)
    }

    /// The one function that a name can mean whatever it is used for, if there is just one.
    pub(super) fn only_function(
        &mut self,
        Overloads { functions, explicit }: &Overloads,
        span: Span,
    ) -> Checked<Option<FnId>> {
        let (mut only, mut reason) = (None, None);
        for &function in functions.iter() {
            let instance = match (self.functions[function].is_template(), explicit) {
                (false, None) => function,
                (false, Some(_)) => continue,
                (true, None) => return Ok(None),
                (true, Some(explicit)) => {
                    let deduction =
                        Deduction::with_explicit(self.functions[function].template_params(), explicit);
                    match deduction.map(|deduction| self.instantiate(function, deduction, span)).transpose() {
                        Ok(Some(instance)) => instance,
                        failed => {
                            reason = reason.or(failed.err().filter(|fault| fault.span != span));
                            continue;
                        }
                    }
                }
            };
            if *only.get_or_insert(instance) != instance
                && !self.has_same_params(only.unwrap_or(instance), instance)
            {
                return Ok(None);
            }
        }
        reason.filter(|_| only.is_none()).map_or(Ok(only), Err)
    }

    pub(super) fn explain(
        &mut self,
        failure: NoChoice,
        name: &str,
        functions: &[FnId],
        args: &[Expr],
        span: Span,
    ) -> Fault {
        const MAX_LISTED: usize = 4;
        let spell =
            |arg: &Expr| if self.as_list(arg).is_some() { "{…}".into() } else { self.spell(arg.ty) };
        let types = args.iter().map(spell).collect::<Vec<_>>().join(", ");
        let (mut fault, listed) = match failure {
            NoChoice::NoneSuits(Some(reason)) if reason.code != "type" => return reason,
            NoChoice::NoneSuits(reason) => {
                let fault = mistake(span, format!("no `{name}` takes the arguments `({types})`"));
                let reason = reason
                    .filter(|_| functions.iter().all(|&function| !self.functions[function].is_library()));
                (
                    reason
                        .into_iter()
                        .fold(fault, |fault, reason| with_hint(fault, reason.span, reason.message.clone())),
                    functions.to_vec(),
                )
            }
            NoChoice::Ambiguous(first, second) => (
                mistake(
                    span,
                    format!("more than one `{name}` takes the arguments `({types})`, and none is best"),
                ),
                vec![first, second],
            ),
        };
        for function in listed
            .into_iter()
            .filter(|&function| !self.program.functions[function].span.is_library())
            .take(MAX_LISTED)
        {
            fault = with_hint(fault, self.program.functions[function].span, "one is declared here");
        }
        self.unparsed.get(&Name::new(name)).cloned().unwrap_or(fault)
    }
}
