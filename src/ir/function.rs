//! Functions, their blocks, and what the optimiser notes about them.

use std::rc::Rc;

use la_arena::{Arena, Idx};
use rustc_hash::FxHashMap;

use super::{GlobalId, Inst, Loc, Op, Shape, Ty, Value};
use crate::access::{AccessOp, Space};
use crate::diagnostic::Diagnostic;
use crate::source::Span;

pub type BlockId = Idx<Block>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    Host,
    Device,
    /// A `__global__` function.
    Kernel,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Inline {
    #[default]
    Default,
    Always,
    Never,
}

#[derive(Clone, Debug)]
pub struct Function {
    /// As written, without namespaces or template arguments.
    pub name: String,
    /// Such as `<float, 32>`. Empty where it is no template.
    pub template_arguments: String,
    /// The span of its name.
    pub span: Span,
    pub side: Side,
    pub inline: Inline,
    /// The first argument of `__launch_bounds__`.
    pub max_threads: Option<u32>,
    pub params: Vec<Param>,
    pub result: Ty,
    /// Every value ever made. Only those that a reachable block lists, and floating ones, are live.
    pub insts: Arena<Inst>,
    pub blocks: Arena<Block>,
    /// Has no predecessors, and holds every [`Op::Alloca`].
    pub entry: BlockId,
    pub remarks: Vec<Remark>,
    /// Shared variables that keep their places even if no instruction names them any more.
    pub shared: Vec<GlobalId>,
    floating: FxHashMap<(Op, Ty), Value>,
}

#[derive(Clone, Debug)]
pub struct Param {
    pub name: String,
    pub ty: Ty,
    pub restrict: bool,
    /// The size of what a pointer points at; 0 where that is unknown.
    pub pointee_size: u32,
    /// The offsets of the bases and fields of the class that a pointer points at, in order.
    pub members: Vec<u32>,
    /// Kernels only: the argument is an aggregate, and the parameter points at the launch's read-only
    /// copy of it. Loads from that copy are not counted.
    pub by_value: Option<Rc<Shape>>,
}

#[derive(Clone, Debug)]
pub struct Block {
    /// Phis come first.
    pub insts: Vec<Value>,
    pub end: Terminator,
    /// For a loop's header, this spans the loop's head in the source.
    pub loc: Loc,
    /// On a loop's header: what `#pragma unroll` asks for.
    pub unroll: Option<Unroll>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unroll {
    Full,
    By(u32),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Terminator {
    Jump(BlockId),
    Branch {
        cond: Value,
        then: BlockId,
        otherwise: BlockId,
    },
    Switch {
        value: Value,
        cases: Vec<(u64, BlockId)>,
        default: BlockId,
    },
    Return(Option<Value>),
    /// Code that cannot be run. Reaching it stops the program with this diagnostic.
    Trap(Rc<Diagnostic>),
    /// Follows a call that does not return.
    Unreachable,
}

/// What the compiler did to an access as it was written, and why.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remark {
    pub loc: Loc,
    pub op: AccessOp,
    pub space: Space,
    pub kind: RemarkKind,
    /// A whole reason in the user's names: "reloaded each time, because `out` may alias `in`".
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum RemarkKind {
    /// Removed: nothing uses its result, or it stores what is already there.
    Dead,
    /// Removed: a later store overwrites it.
    Overwritten,
    /// Removed: an earlier load or store supplies the value.
    Reused,
    /// Joined with others into one instruction.
    Merged,
    Narrowed,
    Hoisted,
    Sunk,
    /// Kept, though it would have gone but for a store that may alias it.
    Reloaded,
}

impl Function {
    /// A function with an empty entry block and no parameters.
    pub fn new(name: String, span: Span, side: Side, result: Ty) -> Self {
        let mut blocks = Arena::new();
        let entry = blocks.alloc(Block::new(Loc::at(span)));
        Self {
            name,
            template_arguments: String::new(),
            span,
            side,
            inline: Inline::Default,
            max_threads: None,
            params: Vec::new(),
            result,
            insts: Arena::new(),
            blocks,
            entry,
            remarks: Vec::new(),
            shared: Vec::new(),
            floating: FxHashMap::default(),
        }
    }

    pub fn add_block(&mut self, loc: Loc) -> BlockId {
        self.blocks.alloc(Block::new(loc))
    }

    /// Appends an instruction to a block.
    pub fn push(&mut self, block: BlockId, op: Op, ty: Ty, loc: Loc) -> Value {
        let value = self.insts.alloc(Inst { op, ty, loc });
        self.blocks[block].insts.push(value);
        value
    }

    /// The one value for an operation that [floats](Op::is_floating).
    pub fn floating(&mut self, op: Op, ty: Ty) -> Value {
        debug_assert!(op.is_floating());
        let insts = &mut self.insts;
        *self.floating.entry((op.clone(), ty)).or_insert_with(|| insts.alloc(Inst { op, ty, loc: Loc::NONE }))
    }

    pub fn constant(&mut self, ty: Ty, bits: u64) -> Value {
        self.floating(Op::Const(ty.truncate(bits)), ty)
    }

    pub fn as_constant(&self, value: Value) -> Option<u64> {
        match self.insts[value].op {
            Op::Const(bits) => Some(bits),
            _ => None,
        }
    }
}

impl Block {
    fn new(loc: Loc) -> Self {
        Self { insts: Vec::new(), end: Terminator::Unreachable, loc, unroll: None }
    }
}

impl Terminator {
    /// Targets in source order. A block that several cases share is listed each time.
    pub fn successors(&self) -> impl DoubleEndedIterator<Item = BlockId> + '_ {
        let (cases, first, last): (&[(u64, BlockId)], _, _) = match self {
            Self::Jump(target) => (&[], Some(*target), None),
            Self::Branch { then, otherwise, .. } => (&[], Some(*then), Some(*otherwise)),
            Self::Switch { cases, default, .. } => (cases, None, Some(*default)),
            Self::Return(_) | Self::Trap(_) | Self::Unreachable => (&[], None, None),
        };
        cases.iter().map(|case| case.1).chain(first).chain(last)
    }

    pub fn map_successors(&mut self, mut map: impl FnMut(BlockId) -> BlockId) {
        match self {
            Self::Jump(target) => *target = map(*target),
            Self::Branch { then, otherwise, .. } => (*then, *otherwise) = (map(*then), map(*otherwise)),
            Self::Switch { cases, default, .. } => {
                cases.iter_mut().for_each(|case| case.1 = map(case.1));
                *default = map(*default);
            }
            Self::Return(_) | Self::Trap(_) | Self::Unreachable => {}
        }
    }

    pub fn operand(&self) -> Option<Value> {
        match *self {
            Self::Branch { cond: value, .. } | Self::Switch { value, .. } | Self::Return(Some(value)) => {
                Some(value)
            }
            _ => None,
        }
    }

    pub fn operand_mut(&mut self) -> Option<&mut Value> {
        match self {
            Self::Branch { cond: value, .. } | Self::Switch { value, .. } | Self::Return(Some(value)) => {
                Some(value)
            }
            _ => None,
        }
    }
}
