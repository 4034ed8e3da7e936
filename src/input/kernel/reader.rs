//! Reads a kernel's values as polynomials.

use la_arena::ArenaMap;

use super::{Atom, AtomId, Kernel, Kind, Operation, Poly, Range, Relation, Trend};
use crate::front::{Compiled, Field};
use crate::ir::cfg::Cfg;
use crate::ir::dominators::Dominators;
use crate::ir::loops::{LoopId, Loops};
use crate::ir::{
    BinOp, BlockId, Cast, FuncId, Function, Index, Intrinsic, Math, Module, Op, Ty, Value, WarpOp, fold,
};

/// Past these, a value is taken as unknown.
const MAX_DEPTH: u32 = 60;
const MAX_ATOMS: usize = 2000;

pub struct Reader<'a> {
    pub compiled: &'a Compiled,
    pub module: &'a Module,
    pub function: &'a Function,
    pub params: &'a [Field],
    pub cfg: Cfg,
    pub dominators: Dominators,
    pub loops: Loops,
    pub kernel: Kernel,
    /// What is written to each shared or local buffer.
    pub stored: Vec<(usize, Value)>,
    homes: ArenaMap<Value, BlockId>,
    known: ArenaMap<Value, Poly>,
    depth: u32,
}

/// Describes a kernel whose calls have been inlined and whose variables are in registers.
pub fn read(compiled: &Compiled, module: &Module, id: FuncId, params: &[Field]) -> Kernel {
    let function = &module.functions[id];
    let cfg = Cfg::new(function);
    let dominators = Dominators::new(&cfg);
    let loops = Loops::new(&cfg, &dominators);
    let placed = |&block: &BlockId| function.blocks[block].insts.iter().map(move |&value| (value, block));
    let homes = cfg.order.iter().flat_map(placed).collect();
    let (kernel, stored, known) = Default::default();
    let mut reader = Reader {
        compiled,
        module,
        function,
        params,
        cfg,
        dominators,
        loops,
        kernel,
        stored,
        homes,
        known,
        depth: 0,
    };
    reader.unknown();
    for (index, param) in params.iter().enumerate() {
        reader.parameter(index, param);
    }
    reader.read_regions();
    reader.read_stored();
    reader.kernel
}

impl<'a> Reader<'a> {
    pub fn op(&self, value: Value) -> &'a Op {
        &self.function.insts[value].op
    }

    pub fn atom(&mut self, kind: Kind, inputs: Vec<Poly>) -> Poly {
        let atom = Atom { kind, inputs };
        match self.kernel.atoms.iter().position(|earlier| *earlier == atom) {
            Some(id) => Poly::atom(id as AtomId),
            None => Poly::atom(self.new_atom(atom)),
        }
    }

    /// The first atom stands for all that is unknown.
    fn new_atom(&mut self, atom: Atom) -> AtomId {
        if self.kernel.atoms.len() >= MAX_ATOMS {
            return 0;
        }
        let is_uniform = match atom.kind {
            Kind::Apply(_) | Kind::Either => {
                atom.inputs.iter().flat_map(Poly::atoms).all(|input| self.kernel.is_uniform(input))
            }
            kind => matches!(kind, Kind::Scalar(_) | Kind::Index(Index::BlockDim | Index::GridDim, _)),
        };
        self.kernel.uniform.push(is_uniform);
        self.kernel.atoms.push(atom);
        self.kernel.atoms.len() as AtomId - 1
    }

    pub fn unknown(&mut self) -> Poly {
        self.atom(Kind::Other(Range::ANY), Vec::new())
    }

    pub fn iteration(&mut self, id: LoopId) -> Poly {
        self.atom(Kind::Iteration(id.into_raw().into_u32()), Vec::new())
    }

    pub fn poly(&mut self, value: Value) -> Poly {
        if let Some(poly) = self.known.get(value) {
            return poly.clone();
        }
        if self.depth >= MAX_DEPTH {
            return self.unknown();
        }
        self.depth += 1;
        let poly = self.read_value(value);
        let poly = if poly.is_unwieldy() { self.atom(Kind::Either, vec![poly]) } else { poly };
        self.depth -= 1;
        self.known.insert(value, poly.clone());
        poly
    }

    fn read_value(&mut self, value: Value) -> Poly {
        let ty = self.function.insts[value].ty;
        match *self.op(value) {
            Op::Const(bits) if ty.is_float() => Poly::constant(fold::float(ty, bits).clamp(-1e30, 1e30)),
            Op::Const(bits) => {
                Poly::constant(if ty == Ty::I1 { bits as f64 } else { ty.signed(bits) as f64 })
            }
            Op::Undef => Poly::default(),
            Op::Param(index) => match self.params.get(index as usize) {
                Some(param) => self.parameter(index as usize, param),
                None => self.unknown(),
            },
            Op::Global(id) => self.variable(id),
            Op::Alloca { size, .. } => self.local(size),
            Op::Load { ptr, .. } => self.load(ptr, 0, ty),
            Op::Extract(load, slot) if let Op::Load { ptr, .. } = *self.op(load) => self.load(ptr, slot, ty),
            Op::PtrAdd(pointer, bytes) => self.poly(pointer).plus(&self.poly(bytes), 1.0),
            Op::Binary { op, lhs, rhs, .. } if ty != Ty::I1 => self.binary(op, lhs, rhs),
            Op::Cast(Cast::FloatToSigned | Cast::FloatToUnsigned, operand) => {
                self.apply(Operation::Floor, &[operand])
            }
            Op::Cast(Cast::Truncate, operand) if ty.bits() < 32 => {
                let inputs = vec![self.poly(operand), Poly::constant(ty.truncate(u64::MAX) as f64)];
                self.atom(Kind::Apply(Operation::And), inputs)
            }
            Op::Cast(_, operand) => self.poly(operand),
            Op::Select { cond, then, otherwise } => self.select(cond, then, otherwise),
            Op::Phi(ref entries) => self.phi(value, entries),
            Op::Intrinsic(intrinsic, ref args) => self.intrinsic(intrinsic, args),
            _ if ty == Ty::I1 => self.other(Range::below(2.0)),
            _ => self.other(Range::NATURAL),
        }
    }

    fn other(&mut self, range: Range) -> Poly {
        Poly::atom(self.new_atom(Atom { kind: Kind::Other(range), inputs: Vec::new() }))
    }

    fn combine(&mut self, kind: Kind, operands: &[Value]) -> Poly {
        let inputs = operands.iter().map(|&operand| self.poly(operand)).collect();
        self.atom(kind, inputs)
    }

    fn apply(&mut self, operation: Operation, operands: &[Value]) -> Poly {
        self.combine(Kind::Apply(operation), operands)
    }

    fn binary(&mut self, op: BinOp, lhs: Value, rhs: Value) -> Poly {
        let (a, b) = (self.poly(lhs), self.poly(rhs));
        let power = b
            .as_constant()
            .filter(|count| (0.0..62.0).contains(count))
            .map(|count| (1u64 << count as u32) as f64);
        let operation = match (op, power) {
            (BinOp::Add | BinOp::FAdd, _) => return a.plus(&b, 1.0),
            (BinOp::Sub | BinOp::FSub, _) => return a.plus(&b, -1.0),
            (BinOp::Shl, Some(power)) => return a.scaled(power),
            (BinOp::Mul | BinOp::FMul, _) => match a.times(&b) {
                Some(product) => return product,
                None => Operation::Multiply,
            },
            (BinOp::SDiv | BinOp::UDiv, _) => Operation::Divide,
            (BinOp::FDiv, _) => Operation::Ratio,
            (BinOp::SRem | BinOp::URem, _) => Operation::Remainder,
            (BinOp::Shl, None) => Operation::ShiftLeft,
            (BinOp::LShr | BinOp::AShr, Some(power)) if power < 65536.0 => {
                return self.atom(Kind::Apply(Operation::Divide), vec![a, Poly::constant(power)]);
            }
            (BinOp::LShr | BinOp::AShr, _) => Operation::ShiftRight,
            (BinOp::And, _) => Operation::And,
            (BinOp::Or | BinOp::Xor, _) => Operation::Mix,
            (BinOp::SMin | BinOp::UMin, _) => Operation::Min,
            (BinOp::SMax | BinOp::UMax, _) => Operation::Max,
        };
        self.atom(Kind::Apply(operation), vec![a, b])
    }

    /// A choice between two values, which is their least or greatest where it follows their comparison.
    fn select(&mut self, cond: Value, then: Value, otherwise: Value) -> Poly {
        let (a, b) = (self.poly(then), self.poly(otherwise));
        let mut facts = Vec::new();
        self.add_facts(cond, true, 0, &mut facts);
        let kind = match &facts[..] {
            [fact] if fact.relation != Relation::NotBelow => Kind::Either,
            [fact] if is_near(&fact.poly, &b.clone().plus(&a, -1.0)) => Kind::Apply(Operation::Min),
            [fact] if is_near(&fact.poly, &a.clone().plus(&b, -1.0)) => Kind::Apply(Operation::Max),
            _ => Kind::Either,
        };
        self.atom(kind, vec![a, b])
    }

    pub fn home(&self, value: Value) -> Option<BlockId> {
        self.homes.get(value).copied()
    }

    fn phi(&mut self, phi: Value, entries: &[(BlockId, Value)]) -> Poly {
        let Some(block) = self.home(phi) else { return self.unknown() };
        let Some(id) = self.loops.headed_by(block) else {
            let values: Vec<Value> = entries.iter().map(|entry| entry.1).collect();
            return match self.chooser(block, entries) {
                Some((cond, then, otherwise)) => self.select(cond, then, otherwise),
                None => self.combine(Kind::Either, &values),
            };
        };
        let [starts, nexts] = [false, true].map(|inside| {
            let entering = entries.iter().filter(|entry| self.loops.contains(id, entry.0) == inside);
            entering.map(|entry| entry.1).collect::<Vec<_>>()
        });
        let start =
            if let [only] = starts[..] { self.poly(only) } else { self.combine(Kind::Either, &starts) };

        let trend = nexts.first().map_or(Trend::Unknown, |&next| self.trend(phi, next));
        let carried = self.new_atom(Atom { kind: Kind::Carried(trend), inputs: vec![start.clone()] });
        self.known.insert(phi, Poly::atom(carried));
        if let [next] = nexts[..]
            && let Some(step) = self.step(phi, next)
            && !self.kernel.reach(&[&step], |_| true).contains(&carried)
            && let Some(travelled) = step.times(&self.iteration(id))
        {
            return start.plus(&travelled, 1.0);
        }
        if carried != 0 && trend == Trend::Unknown {
            let nexts: Vec<Poly> = nexts.iter().map(|&next| self.poly(next)).collect();
            self.kernel.atoms[usize::from(carried)].inputs.extend(nexts);
        }
        Poly::atom(carried)
    }

    /// What is added to a loop's variable to give its next value.
    fn step(&mut self, phi: Value, mut next: Value) -> Option<Poly> {
        let mut added = Vec::new();
        while next != phi {
            next = match *self.op(next) {
                Op::Cast(_, operand) => operand,
                Op::Binary { op: BinOp::Add, lhs, rhs, .. } if self.without_casts(rhs) == phi => {
                    added.push((lhs, 1.0));
                    rhs
                }
                Op::Binary { op: BinOp::Add, lhs, rhs, .. } | Op::PtrAdd(lhs, rhs) => {
                    added.push((rhs, 1.0));
                    lhs
                }
                Op::Binary { op: BinOp::Sub, lhs, rhs, .. } => {
                    added.push((rhs, -1.0));
                    lhs
                }
                _ => return None,
            };
        }
        Some(added.into_iter().fold(Poly::default(), |sum, (value, sign)| sum.plus(&self.poly(value), sign)))
    }

    fn trend(&self, phi: Value, next: Value) -> Trend {
        let Op::Binary { op, lhs, rhs, .. } = *self.op(self.without_casts(next)) else {
            return Trend::Unknown;
        };
        let is_scaled = self.without_casts(lhs) == phi && self.function.as_constant(rhs).is_some();
        match op {
            BinOp::Mul | BinOp::Shl if is_scaled => Trend::Doubles,
            BinOp::SDiv | BinOp::UDiv | BinOp::AShr | BinOp::LShr if is_scaled => Trend::Halves,
            _ => Trend::Unknown,
        }
    }

    pub fn without_casts(&self, mut value: Value) -> Value {
        while let Op::Cast(Cast::ZeroExtend | Cast::SignExtend | Cast::Truncate, operand) = *self.op(value) {
            value = operand;
        }
        value
    }

    fn intrinsic(&mut self, intrinsic: Intrinsic, args: &[Value]) -> Poly {
        match intrinsic {
            Intrinsic::Index(index, axis) => self.atom(Kind::Index(index, axis.into()), Vec::new()),
            Intrinsic::Warp(WarpOp::LaneId) => {
                let thread = self.atom(Kind::Index(Index::ThreadIdx, 0), Vec::new());
                self.atom(Kind::Apply(Operation::Remainder), vec![thread, Poly::constant(32.0)])
            }
            Intrinsic::Warp(WarpOp::Shuffle) => self.combine(Kind::Either, &args[..1]),
            Intrinsic::Math(Math::Floor | Math::Trunc) => self.apply(Operation::Floor, args),
            Intrinsic::Math(Math::Ceil | Math::Round | Math::Rint) => self.apply(Operation::Ceil, args),
            Intrinsic::Math(Math::Fmin) => self.apply(Operation::Min, args),
            Intrinsic::Math(Math::Fmax) => self.apply(Operation::Max, args),
            Intrinsic::Math(Math::FromHalf) => self.poly(args[0]),
            Intrinsic::Math(Math::PopCount | Math::LeadingZeros | Math::TrailingZeros) => {
                self.other(Range::below(33.0))
            }
            _ => self.combine(Kind::Other(Range::ANY), args),
        }
    }
}

/// Whether two polynomials differ by no more than a strict comparison makes them.
fn is_near(a: &Poly, b: &Poly) -> bool {
    a.clone().plus(b, -1.0).as_constant().is_some_and(|gap| gap.abs() <= 1.0)
}
