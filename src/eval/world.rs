//! The state that host code and kernels share.

use la_arena::{ArenaMap, RawIdx};

use super::memory::{Kind, Memory, Window, offset_of};
use super::runtime;
use crate::diagnostic::Diagnostic;
use crate::gpu::Gpu;
use crate::ir::{FuncId, GlobalId, Module, Storage, Symbol};
use crate::source::Span;

/// Cloning it takes a snapshot, from which a launch can be replayed.
#[derive(Clone, Debug)]
pub struct World {
    /// Read for its limits and properties, never for its coalescing rules.
    pub gpu: Gpu,
    pub memory: Memory,
    /// The address of each variable, but for those in shared memory.
    pub globals: ArenaMap<GlobalId, u64>,
    pub runtime: runtime::State,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    /// False once skipped work may have printed something, or changed what is printed.
    pub output_complete: bool,
    /// Simulated time in nanoseconds, which clocks and events read.
    pub clock_ns: u64,
    /// What `cudaGetLastError` would return.
    pub last_error: u32,
    pub diagnostics: Vec<Diagnostic>,
}

/// One `<<<…>>>`, within the GPU's limits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Launch {
    pub kernel: FuncId,
    pub grid: [u32; 3],
    pub block: [u32; 3],
    pub dynamic_shared: u32,
    /// One for each parameter. An aggregate is the address of a [`Kind::Literal`] copy.
    pub args: Vec<u64>,
    pub span: Span,
}

impl Launch {
    pub fn blocks(&self) -> u64 {
        self.grid.iter().map(|&extent| u64::from(extent)).product()
    }
}

impl World {
    pub fn new(gpu: Gpu) -> Self {
        Self {
            gpu,
            memory: Memory::default(),
            globals: ArenaMap::new(),
            runtime: runtime::State::default(),
            stdout: Vec::new(),
            stderr: Vec::new(),
            output_complete: true,
            clock_ns: 0,
            last_error: 0,
            diagnostics: Vec::new(),
        }
    }

    /// Gives a program's variables their memory and initial values.
    pub fn load(&mut self, module: &Module) -> Result<(), Diagnostic> {
        let Self { memory, globals, .. } = self;
        let too_large = |span| Diagnostic::error("limit", span, "this variable is too large to simulate");
        for (id, global) in module.globals.iter() {
            let kind = match global.storage {
                Storage::Host => Kind::Host,
                Storage::Literal => Kind::Literal,
                Storage::Device => Kind::Device,
                Storage::Managed => Kind::Managed,
                Storage::Constant => Kind::Constant,
                Storage::Shared | Storage::DynamicShared => continue,
            };
            let address =
                memory.allocate(kind, global.size, global.span).ok_or_else(|| too_large(global.span))?;
            memory.write(address, &global.init).map_err(|_| too_large(global.span))?;
            globals.insert(id, address);
        }
        for (id, &address) in globals.iter() {
            let global = &module.globals[id];
            for &(offset, symbol) in &global.pointers {
                let target = match symbol {
                    Symbol::Global(id) => globals.get(id).copied().unwrap_or(0),
                    Symbol::Function(id) => function_address(id),
                };
                let addend = memory.load(address + offset, 8).unwrap_or(0);
                let stored = memory.store(address + offset, 8, target.wrapping_add(addend));
                stored.map_err(|_| too_large(global.span))?;
            }
        }
        Ok(())
    }

    /// Adds a diagnostic, unless one of its kind already stands at its place.
    pub fn diagnose(&mut self, diagnostic: Diagnostic) {
        let kind = |each: &Diagnostic| (each.severity, each.code, each.span);
        if !self.diagnostics.iter().any(|old| kind(old) == kind(&diagnostic)) {
            self.diagnostics.push(diagnostic);
        }
    }
}

pub fn function_address(id: FuncId) -> u64 {
    Window::CODE.base() + u64::from(id.into_raw().into_u32())
}

pub fn function_at(module: &Module, address: u64) -> Option<FuncId> {
    let index = u32::try_from(offset_of(address)).ok()?;
    let valid = Window::of(address) == Window::CODE && (index as usize) < module.functions.len();
    valid.then(|| FuncId::from_raw(RawIdx::from_u32(index)))
}
