//! Statements.

use super::cleanup::Action;
use super::place::Place;
use super::*;

impl<'a> Lowering<'a> {
    pub(super) fn block(&mut self, stmts: &'a [Stmt]) {
        let depth = self.cleanups.len();
        self.blocks.push((stmts, depth));
        stmts.iter().for_each(|stmt| self.stmt(stmt));
        self.blocks.pop();
        self.run_cleanups(depth);
        self.cleanups.truncate(depth);
    }

    pub(super) fn stmt(&mut self, stmt: &'a Stmt) {
        let depth = self.cleanups.len();
        match stmt {
            Stmt::Expr(expr) => self.evaluate(expr),
            Stmt::Declare(local, init) => {
                let place = self.declare(*local);
                self.initialize(place, init);
                self.end_temporaries(depth);
                self.destroy_later(place, self.program.locals[*local].ty, false);
            }
            Stmt::Defer(expr) => self.defer(Action::Evaluate(expr), false),
            Stmt::Block(stmts) => self.block(stmts),
            Stmt::If(cond, then, otherwise) => self.if_stmt(cond, then, otherwise),
            Stmt::Loop(the_loop) => self.loop_stmt(the_loop),
            Stmt::Switch(switch) => self.switch(switch),
            Stmt::Label(label) => {
                let block = self.label(*label);
                self.label_depths.insert(*label, depth);
                self.fall_into(block);
            }
            Stmt::Goto(label) => self.goto(*label),
            Stmt::Break => self.exit(self.breaks.last().copied()),
            Stmt::Continue => self.exit(self.continues.last().copied()),
            Stmt::Return(value) => self.return_stmt(value),
            Stmt::Try(body, handler) => {
                let (catch, done) = (self.new_block(Span::NONE), self.new_block(Span::NONE));
                self.defer(Action::Catch(catch), false);
                self.block(body);
                self.cleanups.truncate(depth);
                self.end(Terminator::Jump(done), catch);
                self.block(handler);
                self.fall_into(done);
            }
        }
    }

    /// Branches on a full expression, whose temporaries end on both ways.
    fn test(&mut self, cond: &'a Expr, then: BlockId, otherwise: BlockId) {
        let (depth, first) = (self.cleanups.len(), self.function.blocks.len());
        let start = self.block;
        self.branch(cond, then, otherwise);
        if self.cleanups.len() == depth {
            return;
        }
        let made: Vec<_> =
            self.function.blocks.iter().skip(first).map(|(block, _)| block).chain([start]).collect();
        for target in [then, otherwise] {
            let between = self.new_block(cond.span);
            for &block in &made {
                self.function.blocks[block]
                    .end
                    .map_successors(|next| if next == target { between } else { next });
            }
            self.block = between;
            self.run_cleanups(depth);
            self.fall_into(target);
        }
        self.cleanups.truncate(depth);
    }

    fn if_stmt(&mut self, cond: &'a Expr, then: &'a [Stmt], otherwise: &'a [Stmt]) {
        if let Some(holds) = self.known(cond) {
            let (live, dead) = if holds { (then, otherwise) } else { (otherwise, then) };
            if !dead.iter().any(Stmt::has_label) {
                return self.block(live);
            }
        }
        let (first, second) = (self.new_block(cond.span), self.new_block(cond.span));
        let done = if otherwise.is_empty() { second } else { self.new_block(cond.span) };
        self.test(cond, first, second);
        self.block = first;
        self.block(then);
        self.end(Terminator::Jump(done), second);
        if !otherwise.is_empty() {
            self.block(otherwise);
            self.fall_into(done);
        }
    }

    fn loop_stmt(&mut self, the_loop: &'a Loop) {
        let [header, step, done] = [(); 3].map(|()| self.new_block(the_loop.head));
        self.function.blocks[header].unroll = the_loop.unroll;
        self.fall_into(header);
        if the_loop.tests_first {
            let body = self.new_block(the_loop.head);
            self.test(&the_loop.cond, body, done);
            self.block = body;
        }
        let depth = self.cleanups.len();
        self.breaks.push(Exit { block: done, depth });
        self.continues.push(Exit { block: step, depth });
        self.block(&the_loop.body);
        self.breaks.pop();
        self.continues.pop();
        self.fall_into(step);
        the_loop.step.iter().for_each(|step| self.evaluate(step));
        if the_loop.tests_first {
            self.fall_into(header);
        } else {
            self.test(&the_loop.cond, header, done);
        }
        self.block = done;
    }

    fn switch(&mut self, switch: &'a Switch) {
        let (depth, done) = (self.cleanups.len(), self.new_block(switch.value.span));
        let value = self.value(&switch.value);
        self.end_temporaries(depth);
        let cases = switch.cases.iter().map(|&(bits, label)| (bits, self.label(label))).collect();
        let default = switch.default.map_or(done, |label| self.label(label));
        self.leave(Terminator::Switch { value, cases, default });
        self.breaks.push(Exit { block: done, depth });
        self.block(&switch.body);
        self.breaks.pop();
        self.fall_into(done);
    }

    fn label(&mut self, label: Label) -> BlockId {
        *self.labels.entry(label).or_insert_with(|| self.function.add_block(Loc::at(self.function.span)))
    }

    /// A jump forwards passes no initialisation, so it ends just the blocks within the label's.
    fn goto(&mut self, label: Label) {
        let holds_label =
            |stmts: &[Stmt]| stmts.iter().any(|stmt| matches!(stmt, Stmt::Label(own) if *own == label));
        let depth = self.label_depths.get(&label).copied().or_else(|| {
            let home =
                self.blocks.iter().rposition(|(stmts, _)| !self.cleanups.is_empty() && holds_label(stmts))?;
            Some(self.blocks.get(home + 1)?.1)
        });
        let block = self.label(label);
        self.exit(Some(Exit { block, depth: depth.unwrap_or(self.cleanups.len()) }));
    }

    fn exit(&mut self, exit: Option<Exit>) {
        if let Some(Exit { block, depth }) = exit {
            self.run_cleanups(depth);
            self.leave(Terminator::Jump(block));
        }
    }

    fn return_stmt(&mut self, value: &'a Expr) {
        let (depth, mut result) = (self.cleanups.len(), None);
        match self.result {
            Some(ptr) => self.initialize(Place::new(ptr, self.program.align_of(value.ty), value.span), value),
            None if self.function.result == Ty::Void => self.discard(value),
            None => result = Some(self.value(value)),
        }
        self.run_cleanups(0);
        self.cleanups.truncate(depth);
        self.leave(Terminator::Return(result));
    }
}
