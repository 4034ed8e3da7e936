//! Decides why each wasteful access of a launch is wasteful.

use super::code::{Code, Trail, has_word, parts_of, root_of};
use super::probe::{Motion, motions};
use super::shape::{Shape, Waste};
use crate::access::Space;
use crate::eval::Launch;
use crate::eval::memory::Window;
use crate::front::ast::{Expr, ExprKind, Node};
use crate::front::{Layout, LayoutKind};
use crate::gpu::Gpu;
use crate::measure::{Measured, Site};
use crate::run::Run;
use crate::source::Span;

/// Where several fit, the first is the one that is named.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Cause {
    DeadAccess,
    BankConflict,
    DataDependent,
    DivergentConstant,
    DivergentLocal,
    SameAddress,
    LaneOrder,
    SwappedDimensions,
    ArrayOfStructs,
    ChunkPerThread,
    Strided,
    Misaligned,
    NarrowWords,
    PossibleAlias,
}

/// One access of a launch, with all that is known of it.
pub struct Access<'a> {
    /// Its index in the launch's accesses.
    pub index: usize,
    pub measured: &'a Measured,
    pub site: Site,
    pub motion: Motion,
    /// Absent where it is not written in the user's files.
    pub expr: Option<&'a Expr>,
    /// The allocation that it goes to.
    pub array: Window,
    pub fault: Option<(Cause, Waste<'a>)>,
}

impl Access<'_> {
    pub fn cause(&self) -> Option<Cause> {
        self.fault.map(|fault| fault.0)
    }

    /// Where it stands in the kernel: for an access in a helper, at the call.
    pub fn place(&self) -> Span {
        if self.site.loc.call == Span::NONE { self.site.loc.span } else { self.site.loc.call }
    }

    pub fn is_global(&self) -> bool {
        self.site.space == Space::Global
    }
}

/// A launch whose accesses have been diagnosed.
pub struct Case<'a> {
    pub code: &'a Code<'a>,
    pub gpu: &'a Gpu,
    /// Its index in the run's launches.
    pub index: usize,
    pub launch: &'a Launch,
    pub accesses: Vec<Access<'a>>,
    /// The axis of `threadIdx` in which neighbouring lanes differ.
    pub lane_axis: usize,
}

/// Words that people use for the sides of a matrix, rather than for a share of a flat array.
const MATRIX_WORDS: [&str; 12] =
    ["row", "col", "width", "height", "pitch", "dim", "feat", "hidden", "channel", "class", "ld", "mat"];

impl<'a> Case<'a> {
    pub fn new(code: &'a Code<'a>, index: usize) -> Self {
        let (run, launched) = (code.run, &code.run.launches[index]);
        let measured = launched.measurement.accesses.iter().zip(motions(run, index));
        let accesses = measured.enumerate().map(|(index, (measured, motion))| {
            let first = measured.samples.first().and_then(|sample| sample.request.lanes().next());
            let (site, array) = (measured.site, Window::of(first.map_or(0, |lane| lane.1)));
            Access { index, measured, site, motion, expr: code.access_at(site.loc.span), array, fault: None }
        });
        let lane_axis = launched.launch.block.iter().position(|&extent| extent > 1).unwrap_or(0);
        let mut case = Self {
            code,
            gpu: &run.gpu,
            index,
            launch: &launched.launch,
            accesses: accesses.collect(),
            lane_axis,
        };
        for index in 0..case.accesses.len() {
            let access = &case.accesses[index];
            let waste = Waste::of(case.gpu, access.measured);
            case.accesses[index].fault = waste.map(|waste| (case.cause(access, waste.shape), waste));
        }
        case
    }

    fn cause(&self, access: &Access<'a>, shape: Shape) -> Cause {
        match (access.site.space, shape) {
            (Space::Shared, _) => Cause::BankConflict,
            (_, Shape::Irregular) => Cause::DataDependent,
            (_, Shape::Apart(_)) if self.is_spread_by_data(access) => Cause::DataDependent,
            (Space::Constant, _) => Cause::DivergentConstant,
            (Space::Local, _) => Cause::DivergentLocal,
            (_, Shape::SameAddress) => Cause::SameAddress,
            (_, Shape::Permuted) => Cause::LaneOrder,
            (_, Shape::Apart(gap)) => self.cause_of_gap(access, gap.unsigned_abs()),
            (_, Shape::ShortRuns { .. }) if self.gains_by_swap(access) => Cause::SwappedDimensions,
            (_, Shape::ShortRuns { .. }) => Cause::Strided,
            (_, Shape::Contiguous { start }) if access.site.width < 4 && self.gpu.cc < 12 => {
                if start % 16 == 0 { Cause::NarrowWords } else { Cause::Misaligned }
            }
            (_, Shape::Contiguous { .. }) => Cause::Misaligned,
        }
    }

    fn cause_of_gap(&self, access: &Access<'a>, gap: u64) -> Cause {
        if self.gains_by_swap(access) {
            Cause::SwappedDimensions
        } else if self.record(access).is_some_and(|record| record.size == gap)
            || self.takes_fields(access, gap)
        {
            Cause::ArrayOfStructs
        } else if self.walks_own_slice(access) && !self.is_matrix(access) {
            Cause::ChunkPerThread
        } else {
            Cause::Strided
        }
    }

    /// Whether lanes are apart only because the values that they loaded are, however regular those happen to be.
    fn is_spread_by_data(&self, access: &Access) -> bool {
        access.measured.data_dependent && access.motion.thread[self.lane_axis] == 0
    }

    /// The struct that an access takes a part of. A template's instances differ, so its parameters go first.
    pub fn record(&self, access: &Access) -> Option<&'a Layout> {
        let passed = arrays_passed(self.code.run, self.launch)
            .filter(|array| array.0 == access.array)
            .map(|array| array.1);
        let written = access.expr.and_then(|expr| self.code.element(expr));
        passed.chain(written).find(|layout| matches!(layout.kind, LayoutKind::Record(_)))
    }

    /// The size of the elements of the array that an access goes through.
    pub fn record_bytes(&self, access: &Access) -> u64 {
        self.record(access).map_or(0, |layout| layout.size).max(access.site.width.into())
    }

    /// Whether a flat array is used as records are, as in `rgb[3 * i]` beside `rgb[3 * i + 1]`.
    fn takes_fields(&self, access: &Access, gap: u64) -> bool {
        let motion = access.motion;
        let is_beside = |other: &Access| {
            let distance = other.motion.address.abs_diff(motion.address);
            other.array == access.array
                && other.motion.thread == motion.thread
                && (1..gap).contains(&distance)
        };
        gap <= 16 * u64::from(access.site.width)
            && motion.thread[self.lane_axis].unsigned_abs() == gap
            && motion.turn.unsigned_abs().is_multiple_of(gap)
            && self.accesses.iter().any(is_beside)
    }

    /// Whether a loop moves an access in steps that stay short of the next lane's.
    pub fn walks_own_slice(&self, access: &Access) -> bool {
        let turn = access.motion.turn.unsigned_abs();
        turn > 0
            && turn < access.motion.thread[self.lane_axis].unsigned_abs()
            && turn <= self.record_bytes(access).max(16)
    }

    /// Whether the slices are the rows of a matrix: they are named so, or their position indexes other data.
    fn is_matrix(&self, access: &Access<'a>) -> bool {
        let Some(expr) = access.expr else { return false };
        let loop_of =
            |access: &Access| self.code.loops_around(access.site.loc.span).next().map(|each| each.head);
        let shares_position = self.accesses.iter().any(|other| {
            let lanes_are_near =
                other.motion.thread[self.lane_axis].unsigned_abs() <= u64::from(other.site.width);
            other.is_global() && other.motion.turn != 0 && lanes_are_near && loop_of(other) == loop_of(access)
        });
        let is_named_so = |trail: Trail| {
            let names = trail.factors.iter().chain([&trail.variable]).map(|part| self.code.text(part.span));
            names.map(str::to_lowercase).any(|name| {
                let is_side = ["n", "k", "d", "w", "c"].iter().any(|side| has_word(&name, side));
                let is_share = ["chunk", "thread", "per", "item"].iter().any(|word| name.contains(word));
                !is_share && (is_side || MATRIX_WORDS.iter().any(|word| name.contains(word)))
            })
        };
        let is_nested =
            matches!(&expr.kind, ExprKind::Index { base, .. } if matches!(base.kind, ExprKind::Index { .. }));
        shares_position || is_nested || self.code.trail(expr, self.lane_axis).is_some_and(is_named_so)
    }

    fn gains_by_swap(&self, access: &Access) -> bool {
        self.better_axis().is_some_and(|axis| self.compare_axes(access, axis).is_lt())
    }

    /// An axis of `threadIdx` that walks some array contiguously, and is no worse for any access.
    pub fn better_axis(&self) -> Option<usize> {
        let global = || {
            self.accesses.iter().filter(|access| matches!(access.site.space, Space::Global | Space::Texture))
        };
        (0..3).filter(|&axis| axis != self.lane_axis).find(|&axis| {
            global().any(|access| access.motion.thread[axis] != 0 && self.compare_axes(access, axis).is_lt())
                && global().all(|access| !self.compare_axes(access, axis).is_gt())
        })
    }

    /// Less where lanes along another axis would be neighbours and the present ones are not; greater where
    /// it is the other way round.
    fn compare_axes(&self, access: &Access, axis: usize) -> std::cmp::Ordering {
        let [other, present] = [axis, self.lane_axis].map(|axis| access.motion.thread[axis].unsigned_abs());
        // A few words make a pixel, which is as near as lanes can be.
        let near =
            self.record_bytes(access).max((4 * u64::from(access.site.width)).min(present.max(other) / 4));
        (other > near).cmp(&(present > near))
    }

    /// The name that an access starts from, or else its whole text.
    pub fn array_name(&self, access: &Access) -> &'a str {
        let member = access.expr.and_then(|expr| {
            parts_of(Node::Expr(expr)).into_iter().find_map(|part| match &part.kind {
                ExprKind::Index { base, .. } if matches!(base.kind, ExprKind::Member { .. }) => Some(&**base),
                _ => None,
            })
        });
        let root = member
            .filter(|member| !self.code.text(member.span).contains('['))
            .or(access.expr.and_then(root_of));
        match root.and_then(Expr::as_name) {
            Some(name) => name.as_str(),
            None => self.code.text(root.map_or(access.site.loc.span, |root| root.span)),
        }
    }
}

/// The buffers that a launch is given, each with the type of its elements.
pub fn arrays_passed<'a>(run: &'a Run, launch: &'a Launch) -> impl Iterator<Item = (Window, &'a Layout)> {
    let kernel = run.compiled.kernels.iter().find(|kernel| kernel.function == Some(launch.kernel));
    let params = kernel.and_then(|kernel| kernel.params.as_deref()).unwrap_or_default();
    params.iter().zip(&launch.args).filter_map(|(param, &arg)| match &param.layout.kind {
        LayoutKind::Pointer(element) => Some((Window::of(arg), &**element)),
        _ => None,
    })
}
