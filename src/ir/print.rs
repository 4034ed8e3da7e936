//! The IR as text, for tests and debugging.

use super::cfg::reverse_post_order;
use super::{BlockId, Function, Mem, Module, Op, Path, Terminator, Value, fold};

/// A function's reachable blocks. Each access shows the bytes of source that it spans.
pub fn print(module: &Module, function: &Function) -> String {
    let printer = Printer { module, function };
    let params: Vec<_> =
        function.params.iter().map(|param| format!("{:?} {}", param.ty, param.name)).collect();
    let mut out = format!("{:?} {}({})\n", function.side, function.name, params.join(", "));
    for block in reverse_post_order(function) {
        out += &format!("{}:\n", block_name(block));
        for &value in &function.blocks[block].insts {
            let ty = function.insts[value].ty;
            out += &format!("  {}: {ty:?} = {}\n", value_name(value), printer.inst(value));
        }
        out += &format!("  {}\n", printer.terminator(&function.blocks[block].end));
    }
    out
}

pub(super) fn block_name(block: BlockId) -> String {
    format!("b{}", block.into_raw())
}

pub(super) fn value_name(value: Value) -> String {
    format!("v{}", value.into_raw())
}

struct Printer<'a> {
    module: &'a Module,
    function: &'a Function,
}

impl Printer<'_> {
    fn operand(&self, value: Value) -> String {
        let inst = &self.function.insts[value];
        match inst.op {
            Op::Const(bits) if inst.ty.is_float() => format!("{:?}", fold::float(inst.ty, bits)),
            Op::Const(bits) => inst.ty.signed(bits).to_string(),
            Op::Undef => "undef".to_owned(),
            Op::Param(index) => format!("%{}", self.function.params[index as usize].name),
            Op::Global(id) => format!("@{}", self.module.globals[id].name),
            Op::Function(id) => format!("@{}", self.module.functions[id].name),
            _ => value_name(value),
        }
    }

    fn inst(&self, value: Value) -> String {
        let inst = &self.function.insts[value];
        let access = |name: &str, mem: &Mem| {
            let volatile = if mem.volatile { " volatile" } else { "" };
            let path = if mem.path == Path::Plain { String::new() } else { format!(" {:?}", mem.path) };
            format!("{name} [align {}{volatile}{path} at {:?}]", mem.align, inst.loc.span.range())
        };
        let head = match &inst.op {
            Op::Phi(entries) => {
                let entry = |&(from, value): &_| format!("{}: {}", block_name(from), self.operand(value));
                return format!("Phi {}", entries.iter().map(entry).collect::<Vec<_>>().join(", "));
            }
            Op::Alloca { size, align, .. } => format!("Alloca {size}, align {align}"),
            Op::Binary { op, no_wrap, .. } => format!("{op:?}{}", if *no_wrap { " no_wrap" } else { "" }),
            Op::Compare(cmp, ..) => format!("{cmp:?}"),
            Op::Cast(cast, _) => format!("{cast:?}"),
            Op::Select { .. } => "Select".to_owned(),
            Op::PtrAdd(..) => "PtrAdd".to_owned(),
            Op::Load { count, mem, .. } => access(&format!("Load x{count}"), mem),
            Op::Extract(_, index) => format!("Extract {index} of"),
            Op::Store { mem, .. } => access("Store", mem),
            Op::Atomic { op, .. } => format!("Atomic {op:?}"),
            Op::Copy { shape, to_mem, .. } => access(&format!("Copy {}", shape.size), to_mem),
            Op::Zero { shape, mem, .. } => access(&format!("Zero {}", shape.size), mem),
            Op::Call { .. } => "Call".to_owned(),
            Op::Intrinsic(intrinsic, _) => format!("{intrinsic:?}"),
            Op::Launch { .. } => "Launch".to_owned(),
            Op::Const(_) | Op::Undef | Op::Param(_) | Op::Global(_) | Op::Function(_) => self.operand(value),
        };
        let mut operands = Vec::new();
        inst.op.for_each_operand(|operand| operands.push(self.operand(operand)));
        format!("{head} {}", operands.join(", "))
    }

    fn terminator(&self, end: &Terminator) -> String {
        let head = match end {
            Terminator::Jump(_) => "Jump".to_owned(),
            Terminator::Branch { .. } => "Branch".to_owned(),
            Terminator::Switch { cases, .. } => {
                format!("Switch {:?}", cases.iter().map(|case| case.0).collect::<Vec<_>>())
            }
            Terminator::Return(_) => "Return".to_owned(),
            Terminator::Trap(diagnostic) => format!("Trap {:?}", diagnostic.message),
            Terminator::Unreachable => "Unreachable".to_owned(),
        };
        let operand = end.operand().map(|value| self.operand(value));
        let parts: Vec<_> = operand.into_iter().chain(end.successors().map(block_name)).collect();
        format!("{head} {}", parts.join(", "))
    }
}
