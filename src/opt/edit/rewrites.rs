//! Replacements and removals of instructions, gathered during a pass and applied in one sweep.

use super::Table;
use crate::ir::cfg::reverse_post_order;
use crate::ir::{Function, Inst, Value};

pub struct Rewrites {
    /// An instruction that is only removed maps to itself.
    to: Table<Inst, Option<Value>>,
    any: bool,
}

impl Rewrites {
    pub fn new() -> Self {
        Self { to: Table::new(None), any: false }
    }

    pub fn replace(&mut self, old: Value, new: Value) {
        self.to[old] = Some(self.resolve(new));
        self.any = true;
    }

    /// Removes an instruction that has no uses.
    pub fn remove(&mut self, value: Value) {
        self.replace(value, value);
    }

    pub fn is_gone(&self, value: Value) -> bool {
        self.to[value].is_some()
    }

    #[inline]
    pub fn resolve(&self, mut value: Value) -> Value {
        while let Some(next) = self.to[value].filter(|&next| next != value) {
            value = next;
        }
        value
    }

    /// Returns whether anything changed.
    pub fn apply(&self, function: &mut Function) -> bool {
        if !self.any {
            return false;
        }
        for block in reverse_post_order(function) {
            let block = &mut function.blocks[block];
            block.insts.retain(|&value| !self.is_gone(value));
            for &value in &block.insts {
                function.insts[value].op.map_operands(|operand| self.resolve(operand));
            }
            if let Some(operand) = block.end.operand_mut() {
                *operand = self.resolve(*operand);
            }
        }
        true
    }
}
