//! Makes one access, where the arms of a branch meet, of the accesses that they all end with.

use la_arena::Arena;

use crate::ir::dominators::Dominators;
use crate::ir::loops::Loops;
use crate::ir::{BinOp, BlockId, Function, Global, Inst, Op, RemarkKind, Terminator, Ty, Value};
use crate::opt::analysis::cost::{is_pure, is_removable};
use crate::opt::analysis::memory::{Compiler, Effect, Event, Memory};
use crate::opt::edit::{Builder, Homes, Rewrites, Table};
use crate::opt::remarks;

/// How far expressions are compared.
const MAX_DEPTH: u32 = 8;

/// Returns whether anything changed. Merging one access may free the one before it for another run.
pub fn run(function: &mut Function, globals: &Arena<Global>) -> bool {
    if function.blocks[function.entry].end.successors().next().is_none() {
        return false;
    }
    let memory = Memory::new(function, globals, Compiler::Nvvm);
    let loops = Loops::new(&memory.cfg, &Dominators::new(&memory.cfg));
    let (homes, uses) = (function.homes(), function.use_counts());
    let mut pass = Pass { function, memory: &memory, homes, uses, rewrites: Rewrites::new() };
    let mut touched = Table::new(false);
    for &join in &memory.cfg.order {
        let arms = memory.cfg.predecessors(join);
        if arms.len() < 2 || loops.headed_by(join).is_some() || arms.iter().any(|&arm| touched[arm]) {
            continue;
        }
        touched[join] = if arms.iter().all(|&arm| pass.function.jump_target(arm).is_some()) {
            pass.merge_stores(join, arms, loops.depth(join) > 0).is_some() || pass.merge_loads(join, arms)
        } else {
            pass.merge_overwrite(join, arms).is_some()
        };
        if touched[join] {
            arms.iter().for_each(|&arm| touched[arm] = true);
        }
    }
    let Pass { rewrites, .. } = pass;
    rewrites.apply(function)
}

struct Pass<'a> {
    function: &'a mut Function,
    memory: &'a Memory<'a>,
    homes: Homes,
    uses: Table<Inst, u32>,
    rewrites: Rewrites,
}

/// One value for each arm.
type Row = Vec<Value>;

impl Pass<'_> {
    /// The last event of each arm, where all are stores of the same type.
    fn last_stores(&self, arms: &[BlockId]) -> Option<Row> {
        let last = |&arm: &BlockId| match self.memory.events[arm].last()? {
            Event { inst, effect: Effect::Store(_) } => Some(*inst),
            _ => None,
        };
        let stores: Row = arms.iter().map(last).collect::<Option<_>>()?;
        let types = |store| self.function.operands(store).into_iter().map(|each| self.function.type_of(each));
        stores.iter().all(|&store| types(store).eq(types(stores[0]))).then_some(stores)
    }

    /// The operands at one position.
    fn column(&self, row: &[Value], index: usize) -> Row {
        row.iter().map(|&value| self.function.operands(value)[index]).collect()
    }

    fn merge_stores(&mut self, join: BlockId, arms: &[BlockId], in_loop: bool) -> Option<()> {
        let stores = self.last_stores(arms)?;
        let (pointers, values) = (self.column(&stores, 0), self.column(&stores, 1));
        let is_zero = |&value: &Value| self.function.as_constant(value) == Some(0);
        let are_plain = arms.iter().all(|&arm| self.memory.cfg.predecessors(arm).len() == 1);
        let has_one_address =
            all_same(&pointers) || are_plain && self.are_alike(&pointers, arms, in_loop, MAX_DEPTH);
        let has_one_array =
            pointers.iter().all(|&ptr| self.function.root_of(ptr) == self.function.root_of(pointers[0]));
        // Outside loops, NVVM leaves `else a[i] = 0` alone.
        let merges = all_same(&pointers)
            || has_one_address && (in_loop || !values[1..].iter().any(is_zero))
            || has_one_array && all_same(&values) && self.function.operands(stores[0]).len() == 2;
        merges.then(|| self.join_stores(join, arms, &stores, has_one_address))
    }

    /// Merges `a[i] = x; if (c) a[i] = y;`, where nothing touches memory in between.
    fn merge_overwrite(&mut self, join: BlockId, arms: &[BlockId]) -> Option<()> {
        let &[head, arm] = arms else { return None };
        let is_triangle = self.memory.cfg.predecessors(arm) == [head]
            && self.function.jump_target(arm).is_some()
            && matches!(self.function.blocks[head].end, Terminator::Branch { .. });
        let stores = self.last_stores(arms).filter(|_| is_triangle && self.memory.events[arm].len() == 1)?;
        all_same(&self.column(&stores, 0)).then(|| self.join_stores(join, arms, &stores, true))
    }

    fn join_stores(&mut self, join: BlockId, arms: &[BlockId], stores: &[Value], has_one_address: bool) {
        let mut operands = Vec::new();
        for index in 0..self.function.operands(stores[0]).len() {
            operands.push(
                (index > 0 || !has_one_address).then(|| self.choose(join, arms, &self.column(stores, index))),
            );
        }
        let last =
            stores.iter().map(|&store| &self.function.insts[store]).max_by_key(|store| store.loc).cloned();
        let (Some(Inst { op: Op::Store { mem, .. }, loc, .. }), pointers) = (last, self.column(stores, 0))
        else {
            return;
        };
        let mut builder = Builder::new(self.function, loc);
        let outside = |_: &Function, value| {
            (all_same(&pointers) || self.homes[value] != Some(arms[0])).then_some(value)
        };
        let rebuilt = operands[0].or_else(|| builder.rebuild(pointers[0], &outside));
        let Some(ptr) = rebuilt else { return };
        builder.store(ptr, operands[1..].iter().flatten().copied().collect(), mem);
        builder.prepend_to(join);
        for &store in stores {
            let reason = "one store where the arms of the branch meet: each of them ends by storing to {}";
            remarks::note(self.function, self.memory.globals, store, RemarkKind::Merged, reason);
            self.rewrites.remove(store);
        }
    }

    /// Whether each arm works out the same value by itself. Outside loops, NVVM sees that only where the
    /// arm has no other use for the index.
    fn are_alike(&self, row: &[Value], arms: &[BlockId], in_loop: bool, depth: u32) -> bool {
        all_same(row)
            || depth > 0
                && self.is_one_operation(row, arms, in_loop || self.scales_one_index(row))
                && is_pure(self.function.op(row[0]))
                && (0..self.function.operands(row[0]).len())
                    .all(|index| self.are_alike(&self.column(row, index), arms, in_loop, depth - 1))
    }

    /// Scaling an index is no instruction of its own to NVVM, so it may serve several addresses.
    fn scales_one_index(&self, row: &[Value]) -> bool {
        let is_scaling = |&value: &Value| {
            matches!(self.function.op(value), Op::Binary { op: BinOp::Mul, .. })
                && self.function.type_of(value) == Ty::I64
        };
        row.iter().all(is_scaling) && all_same(&self.column(row, 0))
    }

    /// Whether each arm has its own instruction, and they differ in their operands at most.
    fn is_one_operation(&self, row: &[Value], arms: &[BlockId], may_be_shared: bool) -> bool {
        let shape = |value: Value| {
            let (mut op, mut types) = (self.function.op(value).clone(), vec![self.function.type_of(value)]);
            op.map_operands(|operand| {
                types.push(self.function.type_of(operand));
                row[0]
            });
            if let Op::Load { mem, .. } = &mut op {
                mem.align = 1;
            }
            (op, types)
        };
        let is_own =
            |(&value, &arm)| self.homes[value] == Some(arm) && (may_be_shared || self.uses[value] == 1);
        row.iter().zip(arms).all(is_own) && row[1..].iter().all(|&value| shape(value) == shape(row[0]))
    }

    fn merge_loads(&mut self, join: BlockId, arms: &[BlockId]) -> bool {
        let mut changed = false;
        for phi in self.function.phis(join).to_vec() {
            let row: Row = arms.iter().map(|&arm| self.function.incoming(phi, arm)).collect();
            if self.leads_to_loads(&row, arms, MAX_DEPTH) {
                let mut made = Vec::new();
                let merged = self.pull_down(join, arms, &row, &mut made);
                let first = self.function.phis(join).len();
                self.function.blocks[join].insts.splice(first..first, made);
                self.rewrites.replace(phi, merged);
                changed = true;
            }
        }
        changed
    }

    /// Whether the values are loads that can wait until the arms meet, or one operation on such loads.
    fn leads_to_loads(&self, row: &[Value], arms: &[BlockId], depth: u32) -> bool {
        if depth == 0 || !self.is_one_operation(row, arms, false) {
            return false;
        }
        if let Op::Load { count: 1, .. } = self.function.op(row[0]) {
            let space = |(&load, &arm): (&Value, &BlockId)| {
                let events = &self.memory.events[arm];
                let rest = &events[events.iter().position(|event| event.inst == load)?..];
                let is_last = rest.iter().all(|event| is_removable(self.function.op(event.inst)));
                self.memory.space(rest[0].effect.place()?).filter(|_| is_last)
            };
            let mut spaces = row.iter().zip(arms).map(space);
            return spaces.next().flatten().is_some_and(|first| spaces.all(|space| space == Some(first)));
        }
        let columns = (0..self.function.operands(row[0]).len()).map(|index| self.column(row, index));
        let differing: Vec<_> = columns.filter(|column| !all_same(column)).collect();
        let loading = differing.iter().filter(|column| self.leads_to_loads(column, arms, depth - 1)).count();
        is_pure(self.function.op(row[0])) && loading > 0 && differing.len() - loading <= 1
    }

    /// Makes one instruction of a row that leads to loads.
    fn pull_down(&mut self, join: BlockId, arms: &[BlockId], row: &[Value], made: &mut Vec<Value>) -> Value {
        let mut inst = self.function.insts[row[row.len() - 1]].clone();
        let next = self.function.body(join).first().map(|&next| self.function.insts[next].loc.span);
        inst.loc.charged = next.unwrap_or(inst.loc.charged);
        if let Op::Load { mem, .. } = &mut inst.op {
            mem.align = mem.align.min(inst.ty.size());
        }
        let mut index = 0;
        inst.op.map_operands(|_| {
            let column = self.column(row, index);
            index += 1;
            if self.function.type_of(column[0]) != Ty::Ptr && self.leads_to_loads(&column, arms, MAX_DEPTH) {
                self.pull_down(join, arms, &column, made)
            } else {
                self.choose(join, arms, &column)
            }
        });
        for &value in row {
            let reason = "one load where the arms of the branch meet: each lane brings its own address";
            remarks::note(self.function, self.memory.globals, value, RemarkKind::Merged, reason);
        }
        made.push(self.function.insts.alloc(inst));
        made[made.len() - 1]
    }

    fn choose(&mut self, join: BlockId, arms: &[BlockId], row: &[Value]) -> Value {
        if all_same(row) {
            return row[0];
        }
        self.function.add_phi(
            join,
            arms.iter().copied().zip(row.iter().copied()).collect(),
            self.function.type_of(row[0]),
        )
    }
}

fn all_same(row: &[Value]) -> bool {
    row.iter().all(|&value| value == row[0])
}
