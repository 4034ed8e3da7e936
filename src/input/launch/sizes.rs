//! Settles the sizes and the grid of a launch: as large as is typical, and small enough to run at once.

use super::extents::{self, Demand};
use super::grid;
use super::roles::Roles;
use super::scalars::{Choice, Size, covering_pitch};
use super::site::{FROM_LAUNCH, Site};
use crate::gpu::Gpu;
use crate::input::kernel::{Buffer, Home, Kernel, Kind, Origin, Range, Scalar, Setting, Values};
use crate::ir::Index;

/// How many candidate launches are evaluated for one kernel.
const MAX_TRIALS: u32 = 48;
/// What making up one index costs, in instructions.
const FILL_WORK: f64 = 40.0;

/// How a column's values are settled.
#[derive(Clone, Copy)]
pub enum Spread {
    Fixed(Values),
    /// Indices below a size.
    Below(Size),
}

#[derive(Clone)]
pub struct Sizer<'a> {
    pub kernel: &'a Kernel,
    pub roles: &'a Roles,
    pub gpu: &'a Gpu,
    pub site: Option<&'a Site<'a>>,
    pub block: [u32; 3],
    pub given_grid: Option<[u32; 3]>,
    pub scalars: Vec<Choice>,
    pub columns: Vec<Spread>,
    /// The blocks along each axis, where nothing bounds them.
    pub free_grid: [Size; 3],
}

/// A candidate launch, with what follows from it.
pub struct Candidate {
    pub setting: Setting,
    pub demand: Demand,
    pub grid_reason: &'static str,
    /// The bytes by which it overruns arrays of fixed size.
    overflow: f64,
}

pub fn free_grid(kernel: &Kernel) -> [Size; 3] {
    let is_flat = !kernel.uses(Index::BlockIdx, 1);
    [if is_flat { 16.0 } else { 4.0 }, 4.0, 2.0].map(|blocks| Size { least: 1.0, ..Size::exact(blocks, 2.0) })
}

impl Sizer<'_> {
    /// Halves sizes until arrays of fixed size hold what is put in them, and the work is within a budget.
    pub fn settle(mut self, budget: f64) -> Candidate {
        let mut best = self.evaluate();
        let mut is_spent = vec![false; self.sizes().len()];
        let mut for_overflow = true;
        for _ in 0..MAX_TRIALS {
            let wants_less = if for_overflow { best.overflow > 0.0 } else { best.demand.work > budget };
            let Some(index) = self.largest(&is_spent).filter(|_| wants_less) else {
                if !std::mem::take(&mut for_overflow) {
                    break;
                }
                is_spent.fill(false);
                continue;
            };
            let mut smaller = self.clone();
            smaller.sizes()[index].power /= 2.0;
            let tried = smaller.evaluate();
            if self.kernel.is_exhausted() {
                break;
            }
            let helps = match for_overflow {
                true => tried.overflow < best.overflow,
                false => tried.demand.work < 0.9 * best.demand.work,
            };
            if helps && tried.demand.live >= best.demand.live {
                (self, best) = (smaller, tried);
            } else {
                is_spent[index] = true;
            }
        }
        Candidate { demand: extents::demand(self.kernel, &best.setting, &|_| true), ..best }
    }

    fn sizes(&mut self) -> Vec<&mut Size> {
        let scalars = self
            .scalars
            .iter_mut()
            .filter_map(|each| if let Choice::Size(size) = each { Some(size) } else { None });
        let columns = self
            .columns
            .iter_mut()
            .filter_map(|each| if let Spread::Below(size) = each { Some(size) } else { None });
        scalars.chain(columns).chain(&mut self.free_grid).collect()
    }

    /// The size that is furthest above what is typical for it, of those that may still shrink.
    fn largest(&mut self, is_spent: &[bool]) -> Option<usize> {
        let sizes = self.sizes();
        let excess = |index: usize| sizes[index].power / sizes[index].typical;
        let open = (0..sizes.len())
            .filter(|&index| !is_spent[index] && sizes[index].power >= 2.0 * sizes[index].least);
        open.reduce(|a, b| if excess(b) > excess(a) { b } else { a })
    }

    fn evaluate(&self) -> Candidate {
        let value = |choice: &Choice| match choice {
            Choice::Fixed(value) => Some(*value),
            Choice::Size(size) => Some(size.value()),
            Choice::Pitch => None,
        };
        let values = |spread: &Spread| match spread {
            Spread::Fixed(values) => *values,
            Spread::Below(size) => Values::Within(Range::below(size.value())),
        };
        let mut setting = Setting { block: self.block, ..Setting::new(self.kernel) };
        setting.scalars = self.scalars.iter().map(value).collect();
        setting.columns = self.columns.iter().map(values).collect();
        self.keep_indices_within_guards(&mut setting);
        let mut grid_reason = self.fit_grid(&mut setting);
        let pitches: Vec<usize> =
            (0..setting.scalars.len()).rev().filter(|&id| setting.scalars[id].is_none()).collect();
        for &id in &pitches {
            setting.scalars[id] = Some(covering_pitch(self.kernel, &setting, id));
        }
        let is_pitch = |kind| matches!(kind, Kind::Scalar(id) if pitches.contains(&id));
        if self.kernel.guards.iter().any(|guard| self.kernel.depends(guard, &is_pitch)) {
            grid_reason = self.fit_grid(&mut setting);
        }

        let Kernel { buffers, columns, .. } = self.kernel;
        let indices = || columns.iter().zip(&self.columns).filter(|each| matches!(each.1, Spread::Below(_)));
        let bears_on_sizes = |id: usize| {
            buffers[id].size.is_some() || buffers[id].is_shared() || indices().any(|each| each.0.buffer == id)
        };
        let mut demand = extents::demand(self.kernel, &setting, &bears_on_sizes);
        for (column, _) in indices() {
            demand.work += FILL_WORK * demand.extents[column.buffer].end / column.stride as f64;
        }
        let overflow = self.overflow(&demand);
        Candidate { setting, demand, grid_reason, overflow }
    }

    /// Where the kernel tests `index < n`, most indices should pass.
    fn keep_indices_within_guards(&self, setting: &mut Setting) {
        let scalar =
            |atom| if let Kind::Scalar(id) = self.kernel.kind(atom) { setting.scalars[id] } else { None };
        for guard in &self.kernel.guards {
            if let [loaded, constant] = guard.substituted(&scalar).terms()
                && let Some(Kind::Loaded(id)) = loaded.factors.single().map(|atom| self.kernel.kind(atom))
                && constant.factors.iter().next().is_none()
                && (loaded.coefficient < 0.0 && constant.coefficient >= -7.0 * loaded.coefficient)
                && let (Spread::Below(_), Values::Within(range)) =
                    (self.columns[id], &mut setting.columns[id])
            {
                range.high = range.high.min((-constant.coefficient / loaded.coefficient).floor());
            }
        }
    }

    fn fit_grid(&self, setting: &mut Setting) -> &'static str {
        let mut reason = "the kernel does not use blockIdx";
        let argument = |(scalar, value): (&Scalar, &Option<f64>)| match scalar.home {
            Home::Parameter(index) => Some((index, (*value)?)),
            Home::Memory(..) => None,
        };
        let arguments: Vec<_> =
            self.kernel.scalars.iter().zip(&setting.scalars).filter_map(argument).collect();
        let written =
            self.given_grid.map(|grid| grid.map(Some)).or(self.site.map(|site| site.grid(&arguments)));
        setting.grid = [1; 3];
        for axis in 0..3 {
            let (blocks, why) = match written.unwrap_or_default()[axis] {
                Some(blocks) => (blocks, FROM_LAUNCH),
                None if !self.kernel.uses(Index::BlockIdx, axis) => continue,
                None => grid::blocks(self.kernel, &self.roles.trusted, setting, axis)
                    .map(|(blocks, why)| (blocks.min(self.gpu.limits.grid[axis]), why))
                    .unwrap_or((
                        self.free_grid[axis].value() as u32,
                        "nothing bounds it, and a few show the pattern",
                    )),
            };
            setting.grid[axis] = blocks;
            reason = if axis == 0 || blocks > 1 { why } else { reason };
        }
        reason
    }

    fn overflow(&self, demand: &Demand) -> f64 {
        let buffers = || self.kernel.buffers.iter().zip(&demand.extents);
        let taken: u64 =
            buffers().filter(|each| each.0.origin == Origin::Shared).filter_map(|each| each.0.size).sum();
        let room = u64::from(self.gpu.limits.shared).saturating_sub(taken);
        let limit = |buffer: &Buffer| buffer.size.or(buffer.is_shared().then_some(room));
        buffers().filter_map(|(buffer, extent)| Some((extent.end - limit(buffer)? as f64).max(0.0))).sum()
    }
}
