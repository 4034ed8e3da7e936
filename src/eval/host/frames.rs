//! The host's call stack.
//!
//! Each local variable that stays in memory is an allocation of its own, so that an overrun is caught and
//! unknown data spreads no further than it must. Later calls at the same depth of recursion reuse it.

use std::rc::Rc;

use la_arena::ArenaMap;

use super::code::{Code, FRAME, Reg};
use super::compile::compile;
use crate::diagnostic::Diagnostic;
use crate::eval::World;
use crate::eval::memory::{Kind, Page};
use crate::ir::{BlockId, FuncId, Module, Value};
use crate::source::Span;
use crate::words::grouped;

const MAX_DEPTH: usize = 100_000;
const MAX_REGISTERS: usize = 1 << 24;

/// A value's bits, and whether it depends on skipped work. An unknown value still holds plausible bits.
pub type Tracked = (u64, bool);

pub struct Frame {
    pub function: FuncId,
    pub code: Rc<Code>,
    /// The step that is being run. In a caller, that is the call.
    pub at: usize,
    /// Where its registers start.
    pub base: usize,
}

impl Frame {
    pub fn block(&self) -> BlockId {
        self.code.origins[self.at].0
    }
}

struct Compiled {
    code: Rc<Code>,
    /// For each depth of recursion, the addresses of the local variables.
    variables: Vec<Vec<u64>>,
    active: usize,
}

#[derive(Default)]
pub struct Stack {
    pub frames: Vec<Frame>,
    pub registers: Vec<u64>,
    /// Empty until a register is first unknown; then as long as `registers`.
    pub unknown: Vec<bool>,
    compiled: ArenaMap<FuncId, Compiled>,
}

impl Stack {
    pub fn call(
        &mut self,
        module: &Module,
        id: FuncId,
        arguments: &[Tracked],
        world: &mut World,
    ) -> Result<(), Diagnostic> {
        let function = &module.functions[id];
        let base = self.frames.last().map_or(0, |frame| frame.base + frame.code.frame_size);
        if self.frames.len() >= MAX_DEPTH || base > MAX_REGISTERS {
            let message =
                format!("calls nest {} deep, which is the limit", grouped(self.frames.len() as u64));
            let hint = format!("`{}` may recurse without end", function.name);
            return Err(Diagnostic::error("limit", self.user_span(), message).hint(hint));
        }
        if !self.compiled.contains_idx(id) {
            let too_long = || {
                format!("`{}` computes more than {} values, the limit", function.name, grouped(FRAME as u64))
            };
            let code = compile(function, world)
                .ok_or_else(|| Diagnostic::error("limit", function.span, too_long()))?;
            self.compiled.insert(id, Compiled { code: Rc::new(code), variables: Vec::new(), active: 0 });
        }
        if self.registers.len() < base + FRAME {
            self.registers.resize(base + FRAME + FRAME / 8, 0);
        }
        let Compiled { code, variables, active } = &mut self.compiled[id];
        if variables.len() == *active {
            let too_large = |span| Diagnostic::error("limit", span, "this variable is too large to simulate");
            let allocate = |alloca: &super::code::Alloca| {
                world
                    .memory
                    .allocate(Kind::Host, alloca.size, alloca.name)
                    .ok_or_else(|| too_large(alloca.name))
            };
            variables.push(code.allocas.iter().map(allocate).collect::<Result<_, _>>()?);
        }
        let registers = &mut self.registers[base..base + code.frame_size];
        registers[..code.constants.len()].copy_from_slice(&code.constants);
        for (alloca, &address) in code.allocas.iter().zip(&variables[*active]) {
            registers[alloca.register as usize] = address;
            if matches!(world.memory.allocation(address).pages.last(), Some(Page::Unknown)) {
                _ = world.memory.fill(address, 0, alloca.size);
            }
        }
        *active += 1;
        let code = Rc::clone(code);
        if !self.unknown.is_empty() {
            self.unknown.resize(self.registers.len(), false);
            self.unknown[base..base + code.frame_size].fill(false);
        }
        code.params.iter().zip(arguments).for_each(|(&to, &value)| self.set_at(base + to as usize, value));
        self.frames.push(Frame { function: id, code, at: 0, base });
        Ok(())
    }

    pub fn pop(&mut self) {
        if let Some(frame) = self.frames.pop() {
            self.compiled[frame.function].active -= 1;
        }
    }

    pub fn top(&self) -> &Frame {
        self.frames.last().expect("the machine stops when its last frame returns")
    }

    pub fn go_to(&mut self, step: usize) {
        self.frames.last_mut().into_iter().for_each(|frame| frame.at = step);
    }

    /// Ends the current step, which yields this value.
    pub fn finish(&mut self, to: Option<Reg>, value: Tracked) {
        to.into_iter().for_each(|to| self.set(to, value));
        self.go_to(self.top().at + 1);
    }

    #[inline]
    pub fn get(&self, register: Reg) -> Tracked {
        let index = self.top().base + register as usize;
        (self.registers[index], self.unknown.get(index).is_some_and(|&unknown| unknown))
    }

    /// `None` for a value that was folded into its users.
    pub fn value(&self, value: Value) -> Option<Tracked> {
        self.top().code.registers.get(value).map(|&register| self.get(register))
    }

    pub fn set(&mut self, register: Reg, value: Tracked) {
        self.set_at(self.top().base + register as usize, value);
    }

    #[inline]
    fn set_at(&mut self, index: usize, (bits, unknown): Tracked) {
        self.registers[index] = bits;
        if unknown && self.unknown.is_empty() {
            self.unknown.resize(self.registers.len(), false);
        }
        self.unknown.get_mut(index).into_iter().for_each(|slot| *slot = unknown);
    }

    /// The innermost place in the user's text that is being run.
    pub fn user_span(&self) -> Span {
        let spans = self.frames.iter().rev().map(|frame| frame.code.origins[frame.at].1);
        spans.into_iter().find(|span| !span.is_library()).unwrap_or(Span::NONE)
    }
}
