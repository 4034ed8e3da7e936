//! The stretches of a function that can be skipped whole, and where the program goes on after them.

use std::rc::Rc;

use la_arena::ArenaMap;
use rustc_hash::{FxHashMap, FxHashSet};

use super::code::Code;
use super::effects::{Effects, Summaries};
use crate::ir::cfg::Cfg;
use crate::ir::dominators::Dominators;
use crate::ir::loops::{LoopId, Loops};
use crate::ir::{BlockId, FuncId, Function, Module, Terminator};

pub struct Region {
    pub blocks: Vec<BlockId>,
    /// Where all its paths that do not end the program meet. `None` where they return instead.
    pub join: Option<BlockId>,
    pub effects: Effects,
    /// Whether it could also have been left for another place that leads to a launch.
    pub guessed: bool,
}

/// One function's control flow, and the regions found in it so far.
pub struct Flow {
    id: FuncId,
    code: Rc<Code>,
    pub loops: Loops,
    post: Dominators,
    of_loops: ArenaMap<LoopId, Option<Rc<Region>>>,
    of_branches: FxHashMap<BlockId, Rc<Region>>,
}

impl Flow {
    pub fn new(function: &Function, id: FuncId, code: Rc<Code>) -> Self {
        let cfg = Cfg::new(function);
        let returns: fn(&Terminator) -> bool = |end| matches!(end, Terminator::Return(_));
        let ever_returns = cfg.order.iter().any(|&block| returns(&function.blocks[block].end));
        let is_exit =
            if ever_returns { returns } else { |end: &Terminator| end.successors().next().is_none() };
        let (loops, post) =
            (Loops::new(&cfg, &Dominators::new(&cfg)), Dominators::post(function, &cfg, is_exit));
        Self { id, code, loops, post, of_loops: ArenaMap::new(), of_branches: FxHashMap::default() }
    }

    /// All that follows a branch until its arms meet again.
    pub fn after_branch(&mut self, module: &Module, summaries: &mut Summaries, block: BlockId) -> Rc<Region> {
        if !self.of_branches.contains_key(&block) {
            let starts: Vec<_> = module.functions[self.id].blocks[block].end.successors().collect();
            let region = self.region(module, summaries, &starts, self.post.parent(block));
            self.of_branches.insert(block, Rc::new(region));
        }
        Rc::clone(&self.of_branches[&block])
    }

    /// The rest of a loop. `None` where it launches a kernel or never ends.
    pub fn rest_of_loop(
        &mut self,
        module: &Module,
        summaries: &mut Summaries,
        id: LoopId,
    ) -> Option<Rc<Region>> {
        if !self.of_loops.contains_idx(id) {
            let region = self.loop_region(module, summaries, id).filter(|region| !region.effects.launches);
            self.of_loops.insert(id, region.map(Rc::new));
        }
        self.of_loops[id].clone()
    }

    fn loop_region(&self, module: &Module, summaries: &mut Summaries, id: LoopId) -> Option<Region> {
        let (each, exits) = (&self.loops.all[id], self.loops.exits(&module.functions[self.id], id));
        exits.first()?;
        let join = self.post.ancestors(each.header).find(|&block| !self.loops.contains(id, block));
        let whole = self.region(module, summaries, &[each.header], join);
        if !whole.effects.launches {
            return Some(whole);
        }
        // Its exits meet only after a launch, as when a failed check returns early: take the exit that goes on.
        let onward: Vec<_> =
            exits.iter().filter(|exit| self.leads_to_launch(module, summaries, exit.1)).collect();
        let counted = |exit: &&&(BlockId, BlockId)| each.latches.contains(&exit.0) || exit.0 == each.header;
        let &&(_, join) = onward.iter().find(counted).or(onward.first())?;
        let mut effects = self.effects(module, summaries, &each.blocks);
        effects.exits |= exits.len() > 1;
        let guessed = onward.iter().any(|exit| exit.1 != join);
        Some(Region { blocks: each.blocks.clone(), join: Some(join), effects, guessed })
    }

    pub fn leads_to_launch(&self, module: &Module, summaries: &mut Summaries, block: BlockId) -> bool {
        self.region(module, summaries, &[block], None).effects.launches
    }

    fn region(
        &self,
        module: &Module,
        summaries: &mut Summaries,
        starts: &[BlockId],
        join: Option<BlockId>,
    ) -> Region {
        let (mut seen, mut pending, mut blocks) = (FxHashSet::from_iter(join), starts.to_vec(), Vec::new());
        while let Some(block) = pending.pop() {
            if seen.insert(block) {
                blocks.push(block);
                pending.extend(module.functions[self.id].blocks[block].end.successors());
            }
        }
        // What is done on the way to `exit` is seen by no later code.
        let goes_on = |block: &BlockId| self.post.dominates(*block, *block);
        let lasting: Vec<_> = blocks.iter().copied().filter(goes_on).collect();
        let mut effects = self.effects(module, summaries, &lasting);
        if lasting.len() < blocks.len() {
            (effects.exits, effects.launches) = (true, self.effects(module, summaries, &blocks).launches);
        }
        Region { effects, blocks, join, guessed: false }
    }

    fn effects(&self, module: &Module, summaries: &mut Summaries, blocks: &[BlockId]) -> Effects {
        summaries.of_blocks(module, self.id, blocks, &|value| self.code.registers.contains_idx(value))
    }
}
