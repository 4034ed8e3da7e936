//! Runs IR at compile time, for constant expressions. Anything with an effect makes it give up.

use super::*;
use crate::ir::{self, FuncId, Intrinsic, Op, Storage, Terminator, Ty, Value, fold};

/// The most instructions for one constant, and for all of a program's.
const MAX_STEPS: u64 = 2_000_000;
const MAX_TOTAL_STEPS: u64 = 20 * MAX_STEPS;
const MAX_CALL_DEPTH: u32 = 512;
/// The most bytes that one constant may write, with its temporaries.
const MAX_BYTES: u64 = 16 << 20;

/// A pointer holds its object's number, counted from one, above its offset.
const OFFSET_BITS: u32 = 40;

#[derive(Default)]
struct Object {
    /// The variable or the function that it is.
    symbol: Option<Symbol>,
    size: u64,
    /// Those past the end are zero.
    bytes: Vec<u8>,
    /// Where pointers have been stored.
    pointers: Vec<u64>,
    is_readable: bool,
}

struct Call {
    function: FuncId,
    block: ir::BlockId,
    /// How many of the block's instructions have been started.
    next: usize,
    args: Vec<u64>,
    values: Vec<u64>,
}

pub struct Machine<'c, 'a> {
    checker: &'c mut Checker<'a>,
    objects: Vec<Object>,
    addresses: FxHashMap<Symbol, u64>,
    calls: Vec<Call>,
    last_step: u64,
    bytes: u64,
    /// That of the latest instruction in the user's code.
    span: Span,
}

impl<'c, 'a> Machine<'c, 'a> {
    pub fn new(checker: &'c mut Checker<'a>, span: Span) -> Self {
        let last_step = (checker.steps + MAX_STEPS).min(MAX_TOTAL_STEPS);
        Self {
            checker,
            objects: Vec::new(),
            addresses: FxHashMap::default(),
            calls: Vec::new(),
            last_step,
            bytes: 0,
            span,
        }
    }

    /// The result of a function that has no parameters.
    pub fn run(mut self, function: FuncId, home: Option<VarId>) -> Checked<Data> {
        let result = self.allocate(1 << (OFFSET_BITS - 1));
        self.enter(function, vec![result])?;
        let ty = self.checker.scratch.module.functions[function].result;
        let value = loop {
            if let Some(value) = self.step()? {
                break value;
            }
        };
        self.store(result, ty, value)?;
        self.objects[0].symbol = home.map(Symbol::Variable);
        self.export(0, 0)
    }

    fn refuse(&self, why: String) -> Fault {
        Rc::new(Diagnostic::error("constant", self.span, why))
    }

    fn limit(&self, what: String) -> Fault {
        Rc::new(Diagnostic::error(
            "limit",
            self.span,
            format!("working out this constant passes the limit of {what}"),
        ))
    }

    fn allocate(&mut self, size: u64) -> u64 {
        self.objects.push(Object { size, is_readable: true, ..Object::default() });
        (self.objects.len() as u64) << OFFSET_BITS
    }

    fn enter(&mut self, function: FuncId, args: Vec<u64>) -> Checked<()> {
        if self.calls.len() as u32 >= MAX_CALL_DEPTH {
            return Err(self.limit(format!("{MAX_CALL_DEPTH} nested calls")));
        }
        let may_run = self.checker.prepare_to_run(function);
        let code = &self.checker.scratch.module.functions[function];
        if !may_run {
            return Err(self.refuse(format!("`{}` is not `constexpr`", code.name)));
        }
        self.checker.steps += code.insts.len() as u64 / 16;
        self.calls.push(Call {
            function,
            block: code.entry,
            next: 0,
            args,
            values: vec![0; code.insts.len()],
        });
        Ok(())
    }

    fn call(&mut self) -> &mut Call {
        let last = self.calls.len() - 1;
        &mut self.calls[last]
    }

    fn code(&self) -> &ir::Function {
        &self.checker.scratch.module.functions[self.calls[self.calls.len() - 1].function]
    }

    fn set(&mut self, value: Value, bits: u64) {
        self.call().values[u32::from(value.into_raw()) as usize] = bits;
    }

    fn get(&mut self, value: Value) -> u64 {
        match self.code().insts[value].op {
            Op::Const(bits) => bits,
            Op::Param(index) => self.call().args.get(index as usize).copied().unwrap_or(0),
            Op::Global(global) => self.address(Symbol::Variable(self.checker.scratch.origins[global])),
            Op::Function(function) => {
                self.address(Symbol::Function(self.checker.scratch.notes[function].origin))
            }
            _ => self.call().values[u32::from(value.into_raw()) as usize],
        }
    }

    fn address(&mut self, symbol: Symbol) -> u64 {
        self.addresses.get(&symbol).copied().unwrap_or_else(|| {
            self.objects.push(Object { symbol: Some(symbol), ..Object::default() });
            let address = (self.objects.len() as u64) << OFFSET_BITS;
            self.addresses.insert(symbol, address);
            address
        })
    }

    /// Runs one instruction, and yields the result once the outermost call returns.
    fn step(&mut self) -> Checked<Option<u64>> {
        self.checker.steps += 1;
        if self.checker.steps > self.last_step {
            return Err(self.limit(format!("{MAX_STEPS} steps")));
        }
        let &mut Call { block, next, .. } = self.call();
        let Some(&value) = self.code().blocks[block].insts.get(next) else { return self.finish_block(block) };
        self.call().next += 1;
        let inst = self.code().insts[value].clone();
        if !inst.loc.span.is_library() {
            self.span = inst.loc.span;
        }
        if let Some(bits) = self.execute(inst)? {
            self.set(value, bits);
        }
        Ok(None)
    }

    fn finish_block(&mut self, block: ir::BlockId) -> Checked<Option<u64>> {
        let end = self.code().blocks[block].end.clone();
        let operand = end.operand().map_or(0, |operand| self.get(operand));
        let target = match end {
            Terminator::Jump(target) => target,
            Terminator::Branch { then, otherwise, .. } => [otherwise, then][operand as usize & 1],
            Terminator::Switch { cases, default, .. } => {
                cases.iter().find(|case| case.0 == operand).map_or(default, |case| case.1)
            }
            Terminator::Trap(fault) => return Err(fault),
            Terminator::Unreachable => return Err(self.refuse("it does not return".into())),
            Terminator::Return(_) => {
                self.calls.pop();
                let Some(&Call { block, next, .. }) = self.calls.last() else { return Ok(Some(operand)) };
                self.set(self.code().blocks[block].insts[next - 1], operand);
                return Ok(None);
            }
        };
        // Lowering puts at most one phi in a block.
        if let Some(&phi) = self.code().blocks[target].insts.first()
            && let Op::Phi(entries) = &self.code().insts[phi].op
            && let Some(&(_, value)) = entries.iter().find(|entry| entry.0 == block)
        {
            let bits = self.get(value);
            self.set(phi, bits);
        }
        (self.call().block, self.call().next) = (target, 0);
        Ok(None)
    }

    fn execute(&mut self, ir::Inst { op, ty, .. }: ir::Inst) -> Checked<Option<u64>> {
        if matches!(op, Op::Phi(_)) {
            return Ok(None);
        }
        let (mut operands, mut first_type) = (Vec::new(), None);
        op.for_each_operand(|operand| {
            first_type.get_or_insert(self.code().insts[operand].ty);
            operands.push(self.get(operand));
        });
        let ([a, b, c], from) = (
            std::array::from_fn(|index| operands.get(index).copied().unwrap_or(0)),
            first_type.unwrap_or(ty),
        );
        Ok(Some(match op {
            Op::Alloca { size, .. } => self.allocate(size),
            Op::Binary {
                op: ir::BinOp::SDiv | ir::BinOp::UDiv | ir::BinOp::SRem | ir::BinOp::URem, ..
            } if b == 0 => {
                return Err(self.refuse("this divides by zero".into()));
            }
            Op::Binary { op, .. } => fold::binary(op, ty, a, b),
            Op::Compare(cmp, ..) => fold::compare(cmp, from, a, b).into(),
            Op::Cast(ir::Cast::Bits, _)
                if from == Ty::Ptr
                    && self
                        .objects
                        .get(((a >> OFFSET_BITS) as usize).wrapping_sub(1))
                        .is_some_and(|object| object.symbol.is_some() && !object.is_readable) =>
            {
                return Err(self.refuse("an address is not known until the program runs".into()));
            }
            Op::Cast(cast, _) => fold::cast(cast, from, ty, a),
            Op::PtrAdd(..) => a.wrapping_add(b),
            Op::Intrinsic(Intrinsic::Math(math), _) => fold::math(math, from, [a, b, c]),
            Op::Load { .. } => Data { bytes: self.read(a, ty.size().into())?, pointers: Vec::new() }.word(0),
            Op::Store { values, .. } => {
                return self.store(a, self.code().insts[values[0]].ty, b).map(|()| None);
            }
            Op::Copy { shape, .. } => return self.copy(a, b, shape.size).map(|()| None),
            Op::Zero { shape, .. } => return self.zero(a, shape.size).map(|()| None),
            Op::Call { .. } => {
                let Some(Symbol::Function(callee)) =
                    self.object(a, 0).ok().and_then(|(index, _)| self.objects[index].symbol)
                else {
                    return Err(self.refuse("this calls no function".into()));
                };
                let is_device = self.code().side != ir::Side::Host;
                let callee = self.checker.scratch.function(&self.checker.program, callee, is_device);
                return self.enter(callee, operands.split_off(1)).map(|()| None);
            }
            _ => return Err(self.refuse("this is not known until the program runs".into())),
        }))
    }

    /// The object that some bytes lie in, and their offset.
    fn object(&self, address: u64, size: u64) -> Checked<(usize, usize)> {
        let (index, offset) =
            (((address >> OFFSET_BITS) as usize).wrapping_sub(1), address & ((1 << OFFSET_BITS) - 1));
        match self.objects.get(index) {
            Some(object)
                if size == 0
                    || object.symbol.is_some() && !object.is_readable
                    || offset + size <= object.size =>
            {
                (offset <= MAX_BYTES)
                    .then_some((index, offset as usize))
                    .ok_or_else(|| self.limit(format!("{MAX_BYTES} bytes")))
            }
            _ => Err(self.refuse("this is out of bounds".into())),
        }
    }

    fn spend_bytes(&mut self, count: u64) -> Checked<()> {
        self.checker.steps += count / 64;
        if count > MAX_BYTES || self.bytes > MAX_BYTES {
            Err(self.limit(format!("{MAX_BYTES} bytes")))
        } else {
            Ok(())
        }
    }

    fn read(&mut self, address: u64, size: u64) -> Checked<Vec<u8>> {
        let (index, offset) = self.object(address, size)?;
        if !self.objects[index].is_readable {
            self.import(index)?;
            return self.read(address, size);
        }
        self.spend_bytes(size)?;
        Ok(self.objects[index]
            .bytes
            .iter()
            .skip(offset)
            .copied()
            .chain(std::iter::repeat(0))
            .take(size as usize)
            .collect())
    }

    /// Fetches the value of a constant variable.
    fn import(&mut self, index: usize) -> Checked<()> {
        let Some(Symbol::Variable(id)) = self.objects[index].symbol else {
            return Err(self.refuse("this reads a function".into()));
        };
        let variable = &self.checker.program.variables[id];
        if !variable.is_constant {
            return Err(self.refuse(format!("`{}` is not a constant", variable.name)));
        }
        let (mut data, size) = (variable.init.clone(), self.checker.program.size_of(variable.ty));
        self.spend_bytes(data.bytes.len() as u64)?;
        for (offset, symbol) in data.pointers.clone() {
            let pointer = data.word(offset as usize).wrapping_add(self.address(symbol));
            data.bytes[offset as usize..][..8].copy_from_slice(&pointer.to_le_bytes());
        }
        let pointers = data.pointers.iter().map(|pointer| pointer.0).collect();
        self.objects[index] = Object {
            symbol: Some(Symbol::Variable(id)),
            size,
            bytes: data.bytes,
            pointers,
            is_readable: true,
        };
        Ok(())
    }

    fn writable(&mut self, address: u64, size: u64) -> Checked<(&mut Object, usize)> {
        let (index, offset) = self.object(address, size)?;
        if self.objects[index].symbol.is_some() {
            return Err(self.refuse("this changes a variable".into()));
        }
        Ok((&mut self.objects[index], offset))
    }

    fn write(&mut self, address: u64, bytes: &[u8], pointers: &[u64]) -> Checked<()> {
        let (object, offset) = self.writable(address, bytes.len() as u64)?;
        let growth = (offset + bytes.len()).saturating_sub(object.bytes.len());
        object.bytes.resize(object.bytes.len() + growth, 0);
        object.bytes[offset..][..bytes.len()].copy_from_slice(bytes);
        object.pointers.extend(pointers.iter().map(|at| at + offset as u64));
        self.bytes += growth as u64;
        self.spend_bytes(0)
    }

    fn store(&mut self, address: u64, ty: Ty, bits: u64) -> Checked<()> {
        self.write(address, &bits.to_le_bytes()[..ty.size() as usize], if ty == Ty::Ptr { &[0] } else { &[] })
    }

    fn copy(&mut self, to: u64, from: u64, size: u64) -> Checked<()> {
        let (bytes, (index, offset)) = (self.read(from, size)?, self.object(from, size)?);
        let pointers = &mut self.objects[index].pointers;
        pointers.sort_unstable();
        pointers.dedup();
        self.checker.steps += pointers.len() as u64;
        let within: Vec<_> = pointers
            .iter()
            .filter_map(|at| at.checked_sub(offset as u64))
            .filter(|at| at + 8 <= size)
            .collect();
        self.write(to, &bytes, &within)
    }

    /// Costs nothing where nothing has been written, as in a large array that starts as `{0}`.
    fn zero(&mut self, address: u64, size: u64) -> Checked<()> {
        let (object, offset) = self.writable(address, size)?;
        let cleared = object
            .bytes
            .iter_mut()
            .skip(offset)
            .take(size.min(MAX_BYTES) as usize)
            .map(|byte| *byte = 0)
            .count();
        self.spend_bytes(cleared as u64)
    }

    /// An object's bytes. A temporary that they point at becomes a variable.
    fn export(&mut self, index: usize, depth: u32) -> Checked<Data> {
        let mut data = Data { bytes: std::mem::take(&mut self.objects[index].bytes), pointers: Vec::new() };
        let mut offsets = std::mem::take(&mut self.objects[index].pointers);
        offsets.sort_unstable();
        offsets.dedup();
        for offset in offsets {
            let Ok((target, addend)) = self.object(data.word(offset as usize), 0) else { continue };
            let symbol = match self.objects[target].symbol {
                Some(symbol) => symbol,
                None if target == 0 || depth > 8 => {
                    return Err(self.refuse("it points at a temporary".into()));
                }
                None => {
                    let ty = self
                        .checker
                        .program
                        .array(Type::LONG, Extent::Fixed(self.objects[target].size.div_ceil(8)));
                    let variable = self.checker.hidden_variable(ty, Storage::Literal, Data::default());
                    self.objects[target].symbol = Some(Symbol::Variable(variable));
                    self.checker.program.variables[variable].init = self.export(target, depth + 1)?;
                    Symbol::Variable(variable)
                }
            };
            data.bytes[offset as usize..][..8].copy_from_slice(&(addend as u64).to_le_bytes());
            data.pointers.push((offset, symbol));
        }
        Ok(data)
    }
}
