//! The steps that the inner loop hands back: calls, launches, returns, and accesses that missed.

use super::code::{Address, FRAME, Reg, Step};
use super::frames::Tracked;
use super::{Host, Stop};
use crate::diagnostic::Diagnostic;
use crate::eval::memory::{Fault, Kind, PAGE, Window, offset_of};
use crate::eval::runtime::{self, Interrupt};
use crate::eval::{Launch, World, function_at};
use crate::ir::{
    BlockId, Effect, FuncId, Intrinsic, Module, Op, RuntimeCall, Side, Terminator, Ty, Value, fold,
};
use crate::words::grouped;

/// What leaving the inner loop costs, in steps.
const DETOUR: i64 = 8;

impl Host {
    pub(super) fn instruction(
        &mut self,
        module: &Module,
        value: Value,
        world: &mut World,
    ) -> Result<(), Stop> {
        let function = &module.functions[self.stack.top().function];
        let (inst, to) = (&function.insts[value], self.stack.top().code.registers.get(value).copied());
        let mut operands = std::mem::take(&mut self.operands);
        operands.clear();
        inst.op.for_each_operand(|operand| operands.push(self.stack.value(operand).unwrap_or_default()));
        self.fuel -= DETOUR;
        let result = match &inst.op {
            Op::Call { .. } => {
                let callee = self.callee(module, operands[0], Side::Host)?;
                self.stack.call(module, callee, &operands[1..], world)?;
                self.operands = operands;
                return Ok(());
            }
            op @ (Op::Launch { .. } | Op::Intrinsic(Intrinsic::Runtime(RuntimeCall::Launch), _)) => {
                if !matches!(op, Op::Launch { .. }) {
                    self.unpack_arguments(module, &mut operands, world)?;
                }
                let launch = self.launch(module, &operands, world)?;
                self.stack.finish(None, (0, false));
                return Err(Stop::Launch(launch));
            }
            Op::Intrinsic(Intrinsic::Runtime(call), args) => {
                self.runtime(*call, &operands, &|index| function.insts[args[index]].ty, world)?
            }
            Op::Copy { shape, .. } => {
                let operands = [operands[0], operands[1], (shape.size, false)];
                self.runtime(RuntimeCall::MemMove, &operands, &|_| Ty::I64, world)?
            }
            Op::Zero { shape, .. } => self.runtime(
                RuntimeCall::MemSet,
                &[operands[0], (0, false), (shape.size, false)],
                &|_| Ty::I64,
                world,
            )?,
            &Op::Atomic { op, .. } => {
                let (old, expected) =
                    (self.read(operands[0], inst.ty.size(), world)?, operands.get(2).unwrap_or(&operands[1]));
                let new = fold::atomic(op, inst.ty, old.0, operands[1].0, expected.0);
                self.write(operands[0], inst.ty.size(), (new, old.1 || operands[1].1 || expected.1), world)?;
                old
            }
            _ => {
                return Err(
                    self.error("device-only", "this can be used only in a kernel or a `__device__` function")
                );
            }
        };
        self.operands = operands;
        self.stack.finish(to, (inst.ty.truncate(result.0), result.1));
        Ok(())
    }

    pub(super) fn end(&mut self, module: &Module, block: BlockId, world: &mut World) -> Result<(), Stop> {
        let end = &module.functions[self.stack.top().function].blocks[block].end;
        let operand = end.operand().and_then(|value| self.stack.value(value)).unwrap_or_default();
        match end {
            Terminator::Switch { .. } if operand.1 => self.branch_on_unknown(module, world),
            Terminator::Switch { .. } => {
                let frame = self.stack.top();
                let (cases, default) = &frame.code.switches[block];
                let case = cases.binary_search_by_key(&operand.0, |case| case.0);
                let target = case.map_or(*default, |index| cases[index].1) as usize;
                self.fuel += target as i64 - frame.at as i64 - DETOUR;
                self.stack.go_to(target);
                Ok(())
            }
            Terminator::Return(_) => self.leave(operand),
            Terminator::Trap(diagnostic) => {
                let span =
                    if diagnostic.span.is_library() { self.stack.user_span() } else { diagnostic.span };
                Err(Diagnostic { span, ..(**diagnostic).clone() }.into())
            }
            _ => Err(self.error("crash", "the program reaches code that it promised never to reach")),
        }
    }

    /// Returns from the current function.
    pub(super) fn leave(&mut self, result: Tracked) -> Result<(), Stop> {
        self.fuel -= self.stack.top().at as i64 + DETOUR;
        self.stack.pop();
        let Some(caller) = self.stack.frames.last() else {
            return Err(Stop::Exit((!result.1).then_some(result.0 as i32)));
        };
        let Step::Inst(call) = caller.code.steps[caller.at] else {
            unreachable!("a caller waits at its call")
        };
        self.stack.finish(caller.code.registers.get(call).copied(), result);
        Ok(())
    }

    fn callee(&self, module: &Module, (address, unknown): Tracked, side: Side) -> Result<FuncId, Stop> {
        if unknown {
            return Err(self.needs_exact_run("which function is called here"));
        }
        let found = function_at(module, address).filter(|&id| module.functions[id].side == side);
        let wanted = if side == Side::Kernel { "a kernel" } else { "a host function" };
        found.ok_or_else(|| self.error("crash", format!("this pointer does not lead to {wanted}")))
    }

    /// Replaces the array of pointers that `cudaLaunchKernel` takes with the arguments that they lead to.
    fn unpack_arguments(
        &mut self,
        module: &Module,
        operands: &mut Vec<Tracked>,
        world: &mut World,
    ) -> Result<(), Stop> {
        let kernel = self.callee(module, operands[0], Side::Kernel)?;
        let (array, unknown) = operands.pop().unwrap_or_default();
        for (index, param) in (0..).zip(&module.functions[kernel].params) {
            let pointer = self.read((array.wrapping_add(8 * index), unknown), 8, world)?;
            let is_aggregate = param.by_value.is_some();
            operands.push(if is_aggregate { pointer } else { self.read(pointer, param.ty.size(), world)? });
        }
        Ok(())
    }

    fn launch(&mut self, module: &Module, operands: &[Tracked], world: &mut World) -> Result<Launch, Stop> {
        let kernel = self.callee(module, operands[0], Side::Kernel)?;
        let (config, arguments) = operands[1..].split_at(7);
        if config.iter().any(|value| value.1) {
            return Err(self.needs_exact_run("the size of this launch"));
        }
        let (mut args, param_span) = (Vec::new(), module.functions[kernel].span);
        for (index, (param, &(bits, unknown))) in
            module.functions[kernel].params.iter().zip(arguments).enumerate()
        {
            self.approximate |= unknown;
            let Some(shape) = &param.by_value else {
                args.push(bits);
                continue;
            };
            let allocate = || world.memory.allocate(Kind::Literal, shape.size, param_span).unwrap_or(0);
            let copy = *self.argument_copies.entry((kernel, index)).or_insert_with(allocate);
            world
                .memory
                .copy(copy, bits, shape.size)
                .or_else(|fault| self.fault(fault, bits, "reads", world))?;
            args.push(copy);
        }
        self.tick(world);
        let dims = |first: usize| std::array::from_fn(|axis| config[first + axis].0 as u32);
        let dynamic_shared = config[6].0.try_into().unwrap_or(u32::MAX);
        Ok(Launch {
            kernel,
            grid: dims(0),
            block: dims(3),
            dynamic_shared,
            args,
            span: self.stack.user_span(),
        })
    }

    fn runtime(
        &mut self,
        call: RuntimeCall,
        operands: &[Tracked],
        ty_of: &dyn Fn(usize) -> Ty,
        world: &mut World,
    ) -> Result<Tracked, Stop> {
        if operands.iter().any(|operand| operand.1) {
            return self.skip_runtime_call(call, operands, world);
        }
        self.typed.clear();
        self.typed.extend(operands.iter().enumerate().map(|(index, operand)| (ty_of(index), operand.0)));
        let size = |index: usize| operands.get(index).map_or(0, |operand| operand.0);
        self.fuel -= match call {
            // Whole pages are shared or marked, not copied.
            RuntimeCall::MemMove if !size(0).wrapping_sub(size(1)).is_multiple_of(PAGE as u64) => {
                size(2) / 16
            }
            RuntimeCall::MemMove | RuntimeCall::MemSet => size(2).min(PAGE as u64) / 32 + size(2) / 8192,
            RuntimeCall::Allocate => 30 + (size(1) / PAGE as u64).min(1 << 22),
            _ if matches!(call.effect(), Effect::Prints | Effect::Writes(_)) => 200,
            _ => 0,
        }
        .min(1 << 27) as i64;
        self.tick(world);
        match runtime::call(world, call, &self.typed, self.stack.user_span()) {
            Ok(result) => Ok((result, false)),
            Err(Interrupt::Exit(status)) => Err(Stop::Exit(Some(status))),
            Err(Interrupt::Error(diagnostic)) => Err(Stop::Failed(diagnostic)),
            Err(Interrupt::Memory(Fault::Unknown)) => self.skip_runtime_call(call, operands, world),
            Err(Interrupt::Memory(Fault::Exhausted)) => Err(self.exhausted(world)),
            Err(Interrupt::Memory(Fault::OutOfBounds)) => {
                Err(self.error("crash", "this call reaches outside the memory that it was given"))
            }
        }
    }

    pub(super) fn load(
        &mut self,
        module: &Module,
        to: Reg,
        at: Address,
        size: u32,
        world: &mut World,
    ) -> Result<(), Stop> {
        let value = self.read(self.address(at), size, world)?;
        if !(value.1 && self.skip_enclosing_loop(module, world)?) {
            self.stack.finish(Some(to), value);
        }
        Ok(())
    }

    pub(super) fn store(
        &mut self,
        module: &Module,
        from: Reg,
        at: Address,
        size: u32,
        world: &mut World,
    ) -> Result<(), Stop> {
        let (address, value) = (self.address(at), self.stack.get(from));
        if !((address.1 || value.1) && self.skip_enclosing_loop(module, world)?) {
            self.write(address, size, value, world)?;
            self.stack.finish(None, value);
        }
        Ok(())
    }

    fn address(&self, address: Address) -> Tracked {
        let registers = self.stack.registers[self.stack.top().base..].first_chunk::<FRAME>();
        let unknown = self.stack.get(address.base).1 || self.stack.get(address.index).1;
        (registers.map_or(0, |registers| address.value(registers)), unknown)
    }

    fn read(&mut self, (address, unknown): Tracked, size: u32, world: &mut World) -> Result<Tracked, Stop> {
        self.fuel -= DETOUR;
        match self.reachable(address, world).and_then(|()| world.memory.load(address, size)) {
            Ok(bits) => Ok((bits, unknown || world.memory.allocation(address).doubtful)),
            Err(fault) if unknown || fault == Fault::Unknown => Ok((0, true)),
            Err(fault) => self.fault(fault, address, "reads", world).map(|()| (0, false)),
        }
    }

    fn write(
        &mut self,
        (address, unknown): Tracked,
        size: u32,
        value: Tracked,
        world: &mut World,
    ) -> Result<(), Stop> {
        self.fuel -= DETOUR;
        let offset = offset_of(address).max(0) as u64;
        if unknown || value.1 {
            world.memory.forget(
                Window::of(address),
                if unknown { 0..u64::MAX } else { offset..offset + u64::from(size) },
            );
            return Ok(());
        }
        let stored = self.reachable(address, world).and_then(|()| world.memory.store(address, size, value.0));
        stored.or_else(|fault| self.fault(fault, address, "writes", world))
    }

    /// The host may touch a `__device__` variable only to initialise it, which the entry function does.
    fn reachable(&self, address: u64, world: &World) -> Result<(), Fault> {
        let is_variable =
            || world.globals.values().any(|&variable| Window::of(variable) == Window::of(address));
        match world.memory.allocation(address).kind {
            Kind::Device if !is_variable() => Err(Fault::OutOfBounds),
            _ => Ok(()),
        }
    }

    /// Warns of what a real process would probably survive, and fails on the rest.
    fn fault(&self, fault: Fault, address: u64, verb: &str, world: &mut World) -> Result<(), Stop> {
        if fault == Fault::Exhausted {
            return Err(self.exhausted(world));
        }
        let span = self.stack.user_span();
        if world.diagnostics.iter().any(|old| old.span == span && old.code == "host-out-of-bounds") {
            return Ok(());
        }
        let (allocation, offset) = (world.memory.allocation(address), offset_of(address));
        let message = match allocation.kind {
            Kind::Device => {
                let error = Diagnostic::error("crash", span, format!("host code {verb} device memory"));
                let hint = "copy it with `cudaMemcpy`, or allocate it with `cudaMallocManaged`";
                return Err(error.hint_at(allocation.origin, "allocated here").hint(hint).into());
            }
            Kind::Unmapped if allocation.origin.is_library() => {
                let kind = if address < 1 << 20 { "a null" } else { "an invalid" };
                return Err(self.error("crash", format!("host code {verb} through {kind} pointer")));
            }
            Kind::Unmapped => format!("host code {verb} memory that was freed"),
            _ => format!("host code {verb} out of bounds: at byte {offset} of {}", grouped(allocation.size)),
        };
        let warning = Diagnostic::warning("host-out-of-bounds", span, message);
        world.diagnose(warning.hint_at(allocation.origin, "allocated here"));
        Ok(())
    }

    fn exhausted(&self, world: &World) -> Stop {
        self.error(
            "limit",
            format!("the program fills more than {} MB of memory, the limit", world.memory.limit() >> 20),
        )
    }

    pub(super) fn needs_exact_run(&self, what: &str) -> Stop {
        let message = format!("the run stops here, because {what} depends on work that was skipped");
        Diagnostic::warning("skipped", self.stack.user_span(), message)
            .hint("run it exactly (`--exact`) to go on")
            .into()
    }

    fn error(&self, code: &'static str, message: impl Into<String>) -> Stop {
        Diagnostic::error(code, self.stack.user_span(), message).into()
    }
}
