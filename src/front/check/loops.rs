//! Loops, including those over a range.

use super::overload::Overloads;
use super::stmt::with_init;
use super::*;
use crate::front::ast::{BinaryOp, LoopKind, Node, UnaryOp};
use crate::ir::Unroll;

impl<'a> Checker<'a> {
    pub(super) fn loop_statement(&mut self, written: &'a ast::Loop) -> Stmt {
        let (head, mut init) = (written.head, Vec::new());
        let unroll = written.unroll.as_ref().map(|count| self.unroll(count.as_ref()));
        let mut the_loop = Loop {
            cond: Expr::constant(1, Type::BOOL, head),
            tests_first: true,
            body: Vec::new(),
            step: None,
            head,
            unroll,
        };
        match &written.kind {
            LoopKind::While(ast::Condition { init: Some(variable), test }) => {
                self.statement(variable, &mut the_loop.body);
                the_loop.body.push(Stmt::If(self.test(test), Vec::new(), vec![Stmt::Break]));
            }
            LoopKind::While(cond) => the_loop.cond = self.test(&cond.test),
            LoopKind::DoWhile(cond) => (the_loop.cond, the_loop.tests_first) = (self.test(cond), false),
            LoopKind::For { init: first, cond, step } => {
                first.iter().for_each(|first| self.statement(first, &mut init));
                cond.iter().for_each(|cond| the_loop.cond = self.test(cond));
                the_loop.step = step.as_ref().map(|step| {
                    self.part_or_trap(step, Type::INT, |this, step| {
                        if step.ty == Type::UNRESOLVED { this.rvalue(step) } else { Ok(step) }
                    })
                });
            }
            LoopKind::Range { variable, range } => {
                let element = self
                    .range(range, &mut init, &mut the_loop)
                    .inspect_err(|fault| self.report_undeclared(Node::Expr(range), fault));
                match element {
                    Ok(element) => self.recovering(head, &mut the_loop.body, &mut |this, out| {
                        this.local_item(variable, Some(element.clone()), out)
                    }),
                    Err(fault) => return self.trap(fault),
                }
            }
        }
        self.frame.loops += 1;
        the_loop.body.extend(self.branch(&written.body));
        self.frame.loops -= 1;
        with_init(init, Stmt::Loop(Box::new(the_loop)))
    }

    /// As with nvcc, a count that is not a positive constant is ignored.
    fn unroll(&mut self, count: Option<&'a ast::Expr>) -> Unroll {
        let count = count
            .and_then(|count| self.constant_integer(count).ok())
            .and_then(|count| u32::try_from(count).ok());
        count.filter(|&count| count > 0).map_or(Unroll::Full, Unroll::By)
    }

    /// Sets up a loop over a range, and yields its current element.
    fn range(&mut self, written: &'a ast::Expr, init: &mut Vec<Stmt>, the_loop: &mut Loop) -> Checked<Expr> {
        let (mut range, span) = (self.expr(written)?, written.span);
        if let Some(elements @ [(_, first), ..]) = self.as_list(&range) {
            let element = self.program.decay(first.ty);
            let array = self.program.array(element, Extent::Unknown);
            self.complete(array, span)?;
            range = self.aggregate(array, elements, span)?;
        }
        if range.ty == Type::UNRESOLVED || range.ty.is_void() {
            bail!(span, "this is not a range");
        }
        let (reference, pointer) =
            (self.program.reference(range.ty, false), self.address(range.materialized()));
        let range = self.declare_hidden(reference, pointer, init);
        let (at, end, element);
        if let TypeKind::Array(row, _) = self.program.kind(range.ty) {
            // Counting, rather than comparing pointers, lets the loop be unrolled.
            at = self.declare_hidden(Type::LONG, Expr::constant(0, Type::LONG, span), init);
            end = self.binary(
                crate::ir::BinOp::SDiv,
                self.size_of(range.ty, span),
                self.size_of(row, span),
                span,
            );
            element = self.subscript(range, at.clone(), span)?;
        } else {
            at = self.range_end(&range, "begin", init)?;
            end = self.range_end(&range, "end", init)?;
            element = self.unary(UnaryOp::Deref, at.clone(), span)?;
        }
        let differs = self.operator(BinaryOp::Ne, at.clone(), end, span)?;
        (the_loop.cond, the_loop.step) =
            (self.condition(differs)?, Some(self.unary(UnaryOp::PreIncrement, at, span)?));
        Ok(element)
    }

    /// Declares a variable for `range.begin()` or `begin(range)`, or likewise for the end.
    fn range_end(&mut self, range: &Expr, name: &str, init: &mut Vec<Stmt>) -> Checked<Expr> {
        let (name, span) = (Name::new(name), range.span);
        self.complete(range.ty, span)?;
        let member =
            self.program.class_of(range.ty).and_then(|class| self.class_member(class, name, Want::Anything));
        let (object, args) =
            if member.is_some() { (Some(range.clone()), Vec::new()) } else { (None, vec![range.clone()]) };
        let Some(Entity::Functions(functions)) = member.or_else(|| self.argument_lookup(name, &args, None))
        else {
            bail!(span, "`{}` is not a range, as it has no `{name}`", self.spell(range.ty));
        };
        let end = self.call_overloads(&Overloads { functions, explicit: None }, object, args, span)?;
        let ty = end.ty.bare();
        self.convert(end, ty).map(|end| self.declare_hidden(ty, end, init))
    }
}
