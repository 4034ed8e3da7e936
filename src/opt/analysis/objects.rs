//! Which objects a pointer may point into, and which objects may be the same.

use la_arena::Arena;

use crate::access::Space;
use crate::ir::{Function, Global, GlobalId, Op, Side, Storage, Ty, Value};

/// The most pointers that are followed back through phis and selects.
const MAX_SOURCES: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Object {
    /// What a pointer parameter points at, by the parameter's number.
    Argument(u32),
    /// The same, for a `__restrict__` parameter.
    Restricted(u32),
    /// A kernel's by-value parameter, or a table of the front end's. Reading one is not counted.
    Uncounted,
    Constant(GlobalId),
    Device(GlobalId),
    Shared(GlobalId),
    /// The `extern __shared__` arrays, which all start at one address. This names one of them.
    DynamicShared(GlobalId),
    Local(Value),
    /// What a pointer from memory, from a call or from an integer points at.
    Unknown,
}

impl Object {
    /// Every object that a pointer may point into.
    pub fn behind(function: &Function, globals: &Arena<Global>, ptr: Value) -> Vec<Self> {
        let (mut sources, mut objects) = (vec![function.root_of(ptr)], Vec::new());
        let mut next = 0;
        while let Some(&source) = sources.get(next) {
            next += 1;
            let mut follow = |ptr| {
                let root = function.root_of(ptr);
                if !sources.contains(&root) {
                    sources.push(root);
                }
            };
            match *function.op(source) {
                Op::Phi(ref entries) if next < MAX_SOURCES => {
                    entries.iter().for_each(|entry| follow(entry.1))
                }
                Op::Select { then, otherwise, .. } if next < MAX_SOURCES => {
                    [then, otherwise].into_iter().for_each(follow)
                }
                Op::Undef | Op::Const(0) if next > 1 => {}
                _ => objects.push(Self::at(function, globals, source)),
            }
        }
        if objects.is_empty() { vec![Self::Unknown] } else { objects }
    }

    fn at(function: &Function, globals: &Arena<Global>, root: Value) -> Self {
        match *function.op(root) {
            Op::Alloca { .. } => Self::Local(root),
            Op::Param(i) if function.params[i as usize].by_value.is_some() => Self::Uncounted,
            Op::Param(i) if function.params[i as usize].restrict => Self::Restricted(i),
            Op::Param(i) if function.side == Side::Kernel => Self::Argument(i),
            Op::Global(id) => match globals[id].storage {
                Storage::Literal => Self::Uncounted,
                Storage::Constant => Self::Constant(id),
                Storage::Shared => Self::Shared(id),
                Storage::DynamicShared => Self::DynamicShared(id),
                Storage::Host | Storage::Device | Storage::Managed => Self::Device(id),
            },
            _ => Self::Unknown,
        }
    }

    /// `None` where reading it is not counted. An unknown pointer is taken to be a global one.
    pub fn space(self) -> Option<Space> {
        match self {
            Self::Uncounted => None,
            Self::Constant(_) => Some(Space::Constant),
            Self::Shared(_) | Self::DynamicShared(_) => Some(Space::Shared),
            Self::Local(_) => Some(Space::Local),
            Self::Argument(_) | Self::Restricted(_) | Self::Device(_) | Self::Unknown => Some(Space::Global),
        }
    }

    pub fn name<'a>(self, function: &'a Function, globals: &'a Arena<Global>) -> Option<&'a str> {
        let name = match self {
            Self::Argument(i) | Self::Restricted(i) => &function.params[i as usize].name,
            Self::Constant(id) | Self::Device(id) | Self::Shared(id) | Self::DynamicShared(id) => {
                &globals[id].name
            }
            Self::Uncounted | Self::Local(_) | Self::Unknown => return None,
        };
        Some(name.as_str()).filter(|name| !name.is_empty())
    }
}

/// The objects whose addresses a function lets out of its sight.
pub struct Escapes {
    objects: Vec<Object>,
    /// Whether other functions run, which can name shared variables themselves.
    shares_block: bool,
}

impl Escapes {
    pub fn new(function: &Function, globals: &Arena<Global>, insts: &mut dyn Iterator<Item = Value>) -> Self {
        let mut escapes = Self { objects: Vec::new(), shares_block: function.side != Side::Kernel };
        for value in insts {
            let leaving = match function.op(value) {
                Op::Store { values, .. } | Op::Intrinsic(_, values) => values.as_slice(),
                Op::Cast(_, value) | Op::Atomic { value, .. } => std::slice::from_ref(value),
                Op::Call { args, .. } | Op::Launch { args, .. } => {
                    escapes.shares_block = true;
                    args
                }
                _ => &[],
            };
            for &ptr in leaving.iter().filter(|&&each| function.type_of(each) == Ty::Ptr) {
                escapes.objects.extend(Object::behind(function, globals, ptr));
            }
        }
        escapes
    }

    pub fn has_left(&self, object: Object) -> bool {
        self.objects.contains(&object)
    }

    /// Whether an unknown pointer may point into an object.
    pub fn is_reachable(&self, object: Object) -> bool {
        match object {
            Object::Restricted(_) | Object::Local(_) => self.has_left(object),
            Object::Shared(_) | Object::DynamicShared(_) => self.shares_block || self.has_left(object),
            Object::Uncounted | Object::Constant(_) => false,
            Object::Argument(_) | Object::Device(_) | Object::Unknown => true,
        }
    }

    /// Whether other threads, or the functions that are called, may use an object.
    pub fn is_public(&self, object: Object) -> bool {
        object.space() == Some(Space::Shared) || self.is_reachable(object)
    }

    pub fn may_be_same(&self, a: Object, b: Object) -> bool {
        use Object::*;
        match (a, b) {
            (Unknown, other) | (other, Unknown) => self.is_reachable(other),
            (Argument(_), Argument(_) | Device(_)) | (Device(_), Argument(_)) => true,
            (DynamicShared(_), DynamicShared(_)) => true,
            _ => a == b,
        }
    }
}
