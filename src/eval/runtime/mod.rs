//! Serves the [`RuntimeCall`]s, for host code and kernels alike.

mod heap;
mod printf;
mod random;
mod text;

use self::printf::Arguments;
use super::memory::Fault;
use super::{World, function_address};
use crate::diagnostic::Diagnostic;
use crate::ir::{FuncId, RuntimeCall, Ty};
use crate::source::Span;

/// The most bytes that are kept of standard output, and of standard error.
pub const MAX_OUTPUT: usize = 1 << 20;
/// More than the library has, so that only a program that makes up notes can reach it.
const MAX_NOTES: usize = 64;

/// What the runtime remembers between calls.
#[derive(Clone, Debug, Default)]
pub struct State {
    heap: heap::Usage,
    rand: random::Rand,
    /// By the kernel's address.
    shared_limits: Vec<(u64, u32)>,
    /// The addresses of the notes' texts.
    notes_given: Vec<u64>,
    /// How many of the last bytes of standard output a GPU would still hold in its buffer.
    held_output: usize,
}

impl State {
    /// The dynamic shared memory that `cudaFuncSetAttribute` allowed a kernel.
    pub fn dynamic_shared_limit(&self, kernel: FuncId) -> Option<u32> {
        self.shared_limits.iter().find(|limit| limit.0 == function_address(kernel)).map(|limit| limit.1)
    }
}

/// Why a call yielded no value.
#[derive(Clone, Debug)]
pub enum Interrupt {
    Exit(i32),
    /// A pointer argument led outside its allocation, or to unknown data.
    Memory(Fault),
    /// The program cannot go on.
    Error(Box<Diagnostic>),
}

impl From<Fault> for Interrupt {
    fn from(fault: Fault) -> Self {
        Self::Memory(fault)
    }
}

/// What a kernel prints is held back until the host waits for the GPU, so the host's output may overtake it.
pub fn call_from_kernel(
    world: &mut World,
    which: RuntimeCall,
    args: &[(Ty, u64)],
    at: Span,
) -> Result<u64, Interrupt> {
    let (held, printed) = (std::mem::take(&mut world.runtime.held_output), world.stdout.len());
    let result = call(world, which, args, at);
    world.runtime.held_output = held + world.stdout.len().saturating_sub(printed);
    result
}

/// `at` is the call's place in the user's text.
pub fn call(world: &mut World, call: RuntimeCall, args: &[(Ty, u64)], at: Span) -> Result<u64, Interrupt> {
    let arg = |index: usize| args.get(index).map_or(0, |arg| arg.1);
    let after = |index: usize| Arguments::passed(args.get(index + 1..).unwrap_or(&[]));
    let message = |world: &World| {
        printf::format(&world.memory, arg(0), after(0))
            .map(|text| String::from_utf8_lossy(&text).into_owned())
    };
    let mut result = 0;
    match call {
        RuntimeCall::Exit => return Err(Interrupt::Exit(arg(0) as i32)),
        RuntimeCall::Fail => {
            return Err(Interrupt::Error(Diagnostic::error("abort", at, message(world)?).into()));
        }
        RuntimeCall::Warn => world.diagnose(Diagnostic::warning("runtime", at, message(world)?)),
        RuntimeCall::Note => note(world, arg(0), at)?,

        RuntimeCall::MemMove => result = world.memory.copy(arg(0), arg(1), arg(2)).map(|()| arg(0))?,
        RuntimeCall::MemSet => result = world.memory.fill(arg(0), arg(1) as u8, arg(2)).map(|()| arg(0))?,
        RuntimeCall::Allocate => result = heap::allocate(world, heap::kind(arg(0)), arg(1), at),
        RuntimeCall::Free => result = heap::free(world, arg(0)).into(),
        RuntimeCall::KindOf => result = world.memory.allocation(arg(0)).kind as u64,
        RuntimeCall::SetKind => world.memory.set_kind(arg(0), heap::kind(arg(1))),
        RuntimeCall::Extent => result = heap::extent(&world.memory, arg(0)),

        RuntimeCall::Printf => result = text::print(world, 1, arg(0), after(0), at)?,
        RuntimeCall::Fprintf => result = text::print(world, arg(0), arg(1), after(1), at)?,
        RuntimeCall::Vfprintf => result = text::print(world, arg(0), arg(1), Arguments::List(arg(2)), at)?,
        RuntimeCall::Sprintf => result = text::print_into(world, arg(0), u64::MAX, arg(1), after(1))?,
        RuntimeCall::Snprintf => result = text::print_into(world, arg(0), arg(1), arg(2), after(2))?,
        RuntimeCall::Vsnprintf => {
            result = text::print_into(world, arg(0), arg(1), arg(2), Arguments::List(arg(3)))?
        }
        RuntimeCall::Write => text::write(world, arg(0), arg(1), arg(2), at)?,
        RuntimeCall::FlushKernels => world.runtime.held_output = 0,
        RuntimeCall::FloatLength => result = text::leading_float(&world.memory, arg(0))?.1 as u64,
        RuntimeCall::ParseFloat => result = text::leading_float(&world.memory, arg(0))?.0.to_bits(),

        RuntimeCall::Rand => result = world.runtime.rand.draw().into(),
        RuntimeCall::SeedRand => world.runtime.rand = random::Rand::new(arg(0) as u32),
        RuntimeCall::Congruential => {
            result = random::congruential(&mut world.memory, arg(0), [arg(1), arg(2), arg(3)])?
        }
        RuntimeCall::Twister => result = random::twister(&mut world.memory, arg(0))?.into(),

        RuntimeCall::Elapse => {
            world.clock_ns = world.clock_ns.saturating_add(arg(0));
            result = world.clock_ns;
        }
        RuntimeCall::GpuFact => result = gpu_facts(world).get(arg(0) as usize).copied().unwrap_or(0),
        RuntimeCall::GpuName => text::store(&mut world.memory, arg(0), world.gpu.name.as_bytes())?,
        RuntimeCall::SwapError => result = std::mem::replace(&mut world.last_error, arg(0) as u32).into(),
        RuntimeCall::AllowShared => {
            world.runtime.shared_limits.retain(|limit| limit.0 != arg(0));
            world.runtime.shared_limits.push((arg(0), arg(1) as u32));
        }
        RuntimeCall::Launch => {
            let message = "a launch from within a kernel is not supported";
            return Err(Interrupt::Error(Diagnostic::error("unsupported", at, message).into()));
        }
    }
    Ok(result)
}

fn note(world: &mut World, text: u64, at: Span) -> Result<(), Fault> {
    if world.runtime.notes_given.contains(&text) || world.runtime.notes_given.len() == MAX_NOTES {
        return Ok(());
    }
    world.runtime.notes_given.push(text);
    let message = String::from_utf8_lossy(&text::load(&world.memory, text, MAX_OUTPUT)?).into_owned();
    if world.diagnostics.iter().all(|old| old.message != message) {
        world.diagnose(Diagnostic::note("simulated", at, message));
    }
    Ok(())
}

/// In the order of `__gpu_fact` in the headers.
fn gpu_facts(world: &World) -> [u64; 18] {
    let (gpu, limits) = (&world.gpu, &world.gpu.limits);
    [
        gpu.cc.into(),
        gpu.multiprocessors.into(),
        gpu.clock_mhz.into(),
        (gpu.bandwidth * 1e9) as u64,
        u64::from(gpu.memory_mb) << 20,
        world.runtime.heap.device,
        u64::from(gpu.l2_kb) << 10,
        gpu.pitch.into(),
        limits.threads_per_block.into(),
        limits.threads_per_multiprocessor.into(),
        limits.shared.into(),
        limits.shared_opt_in.into(),
        limits.block[0].into(),
        limits.block[1].into(),
        limits.block[2].into(),
        limits.grid[0].into(),
        limits.grid[1].into(),
        limits.grid[2].into(),
    ]
}
