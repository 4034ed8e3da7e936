//! Statements other than loops and declarations.

use super::*;
use crate::front::ast::{Condition, Node, StmtKind};

impl<'a> Checker<'a> {
    /// Adds a statement to a list. One with a fault becomes a trap.
    pub(super) fn statement(&mut self, stmt: &'a ast::Stmt, out: &mut Vec<Stmt>) {
        if let StmtKind::Declaration(items) = &stmt.kind {
            return items.iter().for_each(|item| {
                self.recovering(item.span, out, &mut |this, out| this.local_item(item, None, out))
            });
        }
        self.recovering(stmt.span, out, &mut |this, out| {
            this.statement_kind(stmt, out).inspect_err(|fault| {
                Node::Stmt(stmt).children(&mut |child| this.report_undeclared(child, fault))
            })
        });
    }

    pub(super) fn recovering(
        &mut self,
        span: Span,
        out: &mut Vec<Stmt>,
        check: &mut dyn FnMut(&mut Self, &mut Vec<Stmt>) -> Checked<()>,
    ) {
        let (start, outer) = (out.len(), std::mem::take(&mut self.frame.prelude));
        if let Err(fault) = self.nested(span, |this| check(this, out)) {
            out.truncate(start);
            out.push(self.trap(fault));
        }
        out.splice(start..start, std::mem::replace(&mut self.frame.prelude, outer));
    }

    /// The statements of a branch, a loop's body or a block, in a scope of their own.
    pub(super) fn branch(&mut self, stmt: &'a ast::Stmt) -> Vec<Stmt> {
        let stmts = if let StmtKind::Block(stmts) = &stmt.kind { stmts } else { std::slice::from_ref(stmt) };
        let mut out = Vec::with_capacity(stmts.len());
        self.scoped(|this| stmts.iter().for_each(|stmt| this.statement(stmt, &mut out)));
        out
    }

    fn statement_kind(&mut self, stmt: &'a ast::Stmt, out: &mut Vec<Stmt>) -> Checked<()> {
        let span = stmt.span;
        let checked = match &stmt.kind {
            StmtKind::Empty | StmtKind::Declaration(_) => return Ok(()),
            StmtKind::Expr(expr) => self.discarded(expr).map(Stmt::Expr),
            StmtKind::Block(_) => Ok(Stmt::Block(self.branch(stmt))),
            StmtKind::If { is_constexpr, cond, then, otherwise } => {
                self.scoped(|this| this.if_statement(*is_constexpr, cond, then, otherwise.as_deref()))
            }
            StmtKind::Switch { value, body } => Ok(self.scoped(|this| this.switch(value, body))),
            StmtKind::Loop(the_loop) => Ok(self.scoped(|this| this.loop_statement(the_loop))),
            StmtKind::Case(value) => self.case(Some(value), span),
            StmtKind::Default => self.case(None, span),
            StmtKind::Label(ident) | StmtKind::Goto(ident) => {
                self.label(*ident, matches!(stmt.kind, StmtKind::Label(_)))
            }
            StmtKind::Break if self.frame.loops > 0 || !self.frame.switches.is_empty() => Ok(Stmt::Break),
            StmtKind::Continue if self.frame.loops > 0 => Ok(Stmt::Continue),
            StmtKind::Break | StmtKind::Continue => Err(mistake(span, "this is not within a loop")),
            StmtKind::Return(value) => self.return_statement(value.as_ref(), span),
            StmtKind::Try { body, handlers } => self.try_statement(body, handlers, span),
            StmtKind::Asm => Err(unsupported(span, "inline PTX or assembly")),
        };
        checked.map(|checked| out.push(checked))
    }

    pub(super) fn discarded(&mut self, written: &'a ast::Expr) -> Checked<Expr> {
        let expr = self.expr(written)?;
        match expr.kind {
            _ if expr.ty == Type::UNRESOLVED => self.rvalue(expr),
            Kind::Deref(..) | Kind::Element(..)
                if expr.ty.is_volatile() && !self.program.is_aggregate(expr.ty) =>
            {
                Ok(expr.load())
            }
            _ => Ok(expr),
        }
    }

    /// A part of a statement, such as a condition. One with a fault traps, and the rest is still checked.
    pub(super) fn part_or_trap(
        &mut self,
        written: &'a ast::Expr,
        ty: Type,
        check: fn(&mut Self, Expr) -> Checked<Expr>,
    ) -> Expr {
        self.expr(written).and_then(|expr| check(self, expr)).unwrap_or_else(|fault| {
            self.report_undeclared(Node::Expr(written), &fault);
            let trap = self.trap(fault);
            Expr::value(Kind::Statements(vec![trap], Expr::constant(0, ty, written.span)), ty, written.span)
        })
    }

    pub(super) fn test(&mut self, written: &'a ast::Expr) -> Expr {
        self.part_or_trap(written, Type::BOOL, Self::condition)
    }

    fn if_statement(
        &mut self,
        is_constexpr: bool,
        cond: &'a Condition,
        then: &'a ast::Stmt,
        otherwise: Option<&'a ast::Stmt>,
    ) -> Checked<Stmt> {
        let mut stmts = Vec::new();
        cond.init.iter().for_each(|init| self.statement(init, &mut stmts));
        let checked = if is_constexpr {
            let chosen = if self.constant_condition(&cond.test)? { Some(then) } else { otherwise };
            Stmt::Block(chosen.map(|chosen| self.branch(chosen)).unwrap_or_default())
        } else {
            Stmt::If(
                self.test(&cond.test),
                self.branch(then),
                otherwise.map(|otherwise| self.branch(otherwise)).unwrap_or_default(),
            )
        };
        Ok(with_init(stmts, checked))
    }

    fn switch(&mut self, value: &'a Condition, body: &'a ast::Stmt) -> Stmt {
        let mut stmts = Vec::new();
        value.init.iter().for_each(|init| self.statement(init, &mut stmts));
        let value = self.part_or_trap(&value.test, Type::LONG, Self::integer);
        self.frame.switches.push(Switch { value, cases: Vec::new(), default: None, body: Vec::new() });
        let body = self.branch(body);
        let switch =
            self.frame.switches.pop().map(|switch| Stmt::Switch(Box::new(Switch { body, ..switch })));
        with_init(stmts, switch.unwrap_or(Stmt::Block(Vec::new())))
    }

    fn case(&mut self, value: Option<&'a ast::Expr>, span: Span) -> Checked<Stmt> {
        let (value, label) =
            (value.map(|value| self.constant_integer(value)).transpose()?, Label(self.next_serial()));
        let Some(switch) = self.frame.switches.last_mut() else {
            bail!(span, "this label is not within a `switch`")
        };
        match value.map(|value| self.program.value_type(switch.value.ty).truncate(value)) {
            None if switch.default.is_none() => switch.default = Some(label),
            Some(bits) if switch.cases.iter().all(|case| case.0 != bits) => switch.cases.push((bits, label)),
            _ => bail!(span, "the `switch` has this label already"),
        }
        Ok(Stmt::Label(label))
    }

    fn label(&mut self, Ident { name, span }: Ident, is_definition: bool) -> Checked<Stmt> {
        let fresh = Label(self.next_serial());
        let (label, first_use) = self.frame.labels.entry(name).or_insert((fresh, Some(span)));
        match is_definition {
            true if first_use.take().is_none() => bail!(span, "the label `{name}` is defined twice"),
            true => Ok(Stmt::Label(*label)),
            false => Ok(Stmt::Goto(*label)),
        }
    }

    fn return_statement(&mut self, written: Option<&'a ast::Expr>, span: Span) -> Checked<Stmt> {
        let Some(function) = self.frame.function else { bail!(span, "this is not within a function") };
        let value = written.map_or(Ok(Expr::nothing(span)), |written| self.expr(written))?;
        if let Some(pattern) = self.frame.auto_result.filter(|_| self.functions[function].deduced.is_none()) {
            let deduced = self.deduce_auto(pattern, &value, written)?;
            self.complete(deduced, span)?;
            self.functions[function].deduced = Some(deduced);
        }
        let (result, name) = (self.result_type(function)?, self.program.functions[function].name);
        match (result.is_void(), value.ty.is_void()) {
            (true, true) => return Ok(Stmt::Return(value)),
            (true, false) => bail!(value.span, "`{name}` returns `void`, so it cannot return a value"),
            (false, true) if name == "main" => {
                return Ok(Stmt::Return(self.value_init(result, span)?.after(vec![value])));
            }
            (false, true) => bail!(span, "`{name}` must return a `{}`", self.spell(result)),
            (false, false) => {}
        }
        if matches!(value.kind, Kind::Local(_))
            && self.program.is_aggregate(result)
            && let Ok(moved) = self.convert(value.clone().with_category(Category::Xvalue), result)
        {
            return Ok(Stmt::Return(moved));
        }
        self.convert(value, result).map(Stmt::Return)
    }

    /// GNU's `({ statements })` has the value of its last statement.
    pub(super) fn statement_expr(&mut self, stmts: &'a [ast::Stmt], span: Span) -> Checked<Expr> {
        self.runtime_uses += 1;
        self.scoped(|this| {
            let (last, before) = match stmts {
                [before @ .., ast::Stmt { kind: StmtKind::Expr(last), .. }] => (Some(last), before),
                _ => (None, stmts),
            };
            let mut out = Vec::new();
            before.iter().for_each(|stmt| this.statement(stmt, &mut out));
            if out.iter().any(Stmt::has_label) {
                return Err(unsupported(span, "a label within an expression"));
            }
            let value = last.map_or(Ok(Expr::nothing(span)), |last| this.expr(last))?;
            let ty = this.program.decay(value.ty);
            Ok(this.convert(value, ty)?.within(|value| Kind::Statements(out, value)))
        })
    }
}

/// A statement after those that declare its variables.
pub fn with_init(mut init: Vec<Stmt>, stmt: Stmt) -> Stmt {
    if init.is_empty() {
        return stmt;
    }
    init.push(stmt);
    Stmt::Block(init)
}
