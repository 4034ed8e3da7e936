//! `throw` and `try`, written with plain variables.
//!
//! Each exception gets a serial number. A `throw` stores it, with the object's address, in a record for the
//! object's type and in one for each of its bases. A handler matches if its type's record has the number of
//! the exception in flight.

use super::overload::Overloads;
use super::*;
use crate::ir::{BinOp, Cmp, Storage};

#[derive(Default)]
pub struct Exceptions {
    variables: FxHashMap<Record, VarId>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Record {
    /// How many have been thrown.
    Count,
    /// The number of the latest that was caught.
    Caught,
    /// What the latest says of itself.
    What,
    Serial(Type),
    Address(Type),
}

impl<'a> Checker<'a> {
    /// To be called before anything is checked, if the program has a `try`.
    pub fn enable_exceptions(&mut self) {
        self.program.in_flight = Some(self.hidden_variable(Type::INT, Storage::Host, Data::default()));
    }

    fn record(&mut self, record: Record, span: Span) -> Expr {
        let ty =
            if matches!(record, Record::What | Record::Address(_)) { Type::VOID_POINTER } else { Type::INT };
        let variable =
            self.exceptions.variables.get(&record).copied().unwrap_or_else(|| self.per_side_variable(ty));
        self.exceptions.variables.insert(record, variable);
        Expr::place(Kind::Global(variable), ty, span)
    }

    /// Library code that throws is lowered for the device too.
    fn per_side_variable(&mut self, ty: Type) -> VarId {
        let variable = self.hidden_variable(ty, Storage::Host, Data::default());
        self.program.variables[variable].is_per_side = true;
        variable
    }

    fn in_flight(&self, span: Span) -> Option<Expr> {
        Some(Expr::place(Kind::Global(self.program.in_flight?), Type::INT, span))
    }

    pub(super) fn throw(&mut self, thrown: Option<&'a ast::Expr>, span: Span) -> Checked<Expr> {
        self.runtime_uses += 1;
        let (mut steps, mut serial) = (Vec::new(), self.record(Record::Caught, span).load());
        if let Some(thrown) = thrown {
            let value = self.expr(thrown)?;
            let ty = self.program.decay(value.ty);
            self.complete(ty, span)?;
            let object = Expr::place(Kind::Global(self.per_side_variable(ty)), ty, span);
            steps.push(object.clone().initialize(self.convert(value, ty)?));
            let (what, count) = (self.describe_exception(&object)?, self.record(Record::Count, span));
            steps.push(self.record(Record::What, span).assign(what));
            serial = count.clone().load();
            steps.push(count.assign(self.binary(
                BinOp::Add,
                serial.clone(),
                Expr::constant(1, Type::INT, span),
                span,
            )));
            self.record_types(object, &serial, &mut steps);
        }
        let uncaught = self.uncaught(span)?;
        let Some(in_flight) = self.in_flight(span) else { return Ok(uncaught.after(steps)) };
        let raise = Expr::effect(Kind::Raise, span).after(vec![in_flight.assign(serial)]);
        Ok(self.choice(Expr::value(Kind::IsDevice, Type::BOOL, span), uncaught, raise, span).after(steps))
    }

    /// Ends the program with the latest exception's message.
    pub(super) fn uncaught(&mut self, span: Span) -> Checked<Expr> {
        let (what, text) = (self.record(Record::What, span), self.program.pointer(Type::CHAR.as_const()));
        self.call_library("__uncaught", vec![what.load().retyped(text)], span)
    }

    pub(super) fn has_thrown(&self) -> bool {
        self.exceptions.variables.contains_key(&Record::Count)
    }

    /// Its `what()` if it has one, its text if it is a string, or else the name of its type.
    fn describe_exception(&mut self, object: &Expr) -> Checked<Expr> {
        let what = self
            .program
            .class_of(object.ty)
            .and_then(|class| self.class_member(class, Name::new("what"), Want::Anything));
        let described = match what {
            Some(Entity::Functions(functions)) => self.call_overloads(
                &Overloads { functions, explicit: None },
                Some(object.clone()),
                Vec::new(),
                object.span,
            )?,
            _ => object.clone(),
        };
        let (text, name) = (
            self.program.pointer(Type::CHAR.as_const()),
            self.string(self.spell(object.ty).as_bytes(), object.span),
        );
        self.convert(described, text).or_else(|_| self.rvalue(name))
    }

    fn record_types(&mut self, object: Expr, serial: &Expr, steps: &mut Vec<Expr>) {
        let (ty, span) = (object.ty, object.span);
        for (base, offset) in self
            .program
            .class_of(ty)
            .map(|class| self.program.classes[class].bases.clone())
            .unwrap_or_default()
        {
            let base = object.clone().field(offset, self.program.class_type(base));
            self.record_types(base, serial, steps);
        }
        steps.push(self.record(Record::Serial(ty), span).assign(serial.clone()));
        steps.push(self.record(Record::Address(ty), span).assign(self.address(object)));
    }

    pub(super) fn try_statement(
        &mut self,
        body: &'a ast::Stmt,
        handlers: &'a [ast::Handler],
        span: Span,
    ) -> Checked<Stmt> {
        let body = self.branch(body);
        let Some(in_flight) = self.in_flight(span) else { return Ok(Stmt::Block(body)) };
        let (caught, zero) = (self.record(Record::Caught, span), Expr::constant(0, Type::INT, span));
        let done = Label(self.next_serial());
        let mut stmts = vec![
            Stmt::Expr(caught.clone().assign(in_flight.clone().load())),
            Stmt::Expr(in_flight.clone().assign(zero)),
        ];
        for handler in handlers {
            match self.scoped(|this| this.handler(handler, &caught)) {
                Ok((matches, mut body)) => {
                    body.push(Stmt::Goto(done));
                    stmts.push(Stmt::If(matches, body, Vec::new()));
                }
                // Nothing that is thrown can have a type that is not supported.
                Err(fault) if fault.code == "unsupported" => {}
                Err(fault) => return Err(fault),
            }
        }
        stmts.extend([
            Stmt::Expr(Expr::effect(Kind::Raise, span).after(vec![in_flight.assign(caught.load())])),
            Stmt::Label(done),
        ]);
        Ok(Stmt::Try(body, stmts))
    }

    /// Yields whether it matches, and what it then does.
    fn handler(&mut self, handler: &'a ast::Handler, caught: &Expr) -> Checked<(Expr, Vec<Stmt>)> {
        let (span, mut stmts) = (handler.body.span, Vec::new());
        let mut matches = Expr::constant(1, Type::BOOL, span);
        if let Some(param) = &handler.param {
            let ty = self.resolve_type(&param.ty)?;
            let thrown = self.program.without_reference(ty).bare();
            let serial = self.record(Record::Serial(thrown), span).load();
            matches = self.compare(Cmp::Eq, serial, caught.clone().load(), false, span);
            if let Some(ident) = param.ident {
                let object = self.record(Record::Address(thrown), span).load().pointee(thrown);
                let local = self.new_local(ident, ty);
                stmts.push(Stmt::Declare(local, self.convert(object, ty)?));
                self.bind(ident.name, Entity::Local(local));
            }
        }
        self.statement(&handler.body, &mut stmts);
        Ok((matches, stmts))
    }
}
