//! Puts a cause into words, in the user's own names, with what to try about it.

use super::cause::{Access, Case, Cause};
use super::code::{AXES, Trail, operand};
use super::shape::{Shape, Waste};
use crate::access::{AccessOp, Request, Space};
use crate::coalescer::{self, Rule};
use crate::front::ast::ExprKind;
use crate::ir::{Remark, RemarkKind};
use crate::words::{counted, grouped, percent};

/// The message and the advice for an access that the compiler removed, or could not remove.
pub fn remark(case: &Case, remark: &Remark) -> (String, String) {
    let (text, reason) = (case.code.quoted(remark.loc.span), &remark.message);
    if remark.kind != RemarkKind::Dead {
        let advice = "If the buffers never overlap, mark the pointers `__restrict__`. Or keep the value in a local variable.";
        return (format!("{text} is {reason}."), advice.into());
    }
    let advice = match remark.op {
        AccessOp::Load => "Store something that depends on the value, or delete the load.",
        _ => "Store a value that differs and is used afterwards, or delete the store.",
    };
    (format!("The {} of {text} is {reason}. Timing it proves nothing.", remark.op), advice.into())
}

/// The message and the advice for an access whose indices lie in data that was skipped.
pub fn unknown(case: &Case, access: &Access) -> Option<(String, String)> {
    let request = &access.measured.samples.first()?.request;
    let [best, worst] = [u64::from(request.width), 4096].map(|gap| {
        let addresses = std::array::from_fn(|lane| gap * lane as u64);
        coalescer::cost(case.gpu, &Request { addresses, ..*request }).transactions
    });
    let message = format!(
        "In {}, the index comes from data that this run skipped, so its counters mean nothing. A request takes {} \
         if lanes get neighbouring elements, and up to {worst} if they are scattered.",
        case.code.quoted(access.site.loc.span),
        counted(best, coalescer::unit(case.gpu, request.space)),
    );
    Some((message, "Run it exactly (`--exact`), or on a smaller input, to measure it.".into()))
}

/// The message and the advice for a wasteful access.
pub fn waste<'a>(case: &Case<'a>, access: &Access<'a>) -> Option<(String, String)> {
    let (cause, waste) = access.fault.as_ref()?;
    let words = Words { case, access, waste, array: case.array_name(access) };
    let (reason, advice) = match cause {
        Cause::BankConflict => words.bank_conflict(),
        Cause::DataDependent => words.data_dependent(),
        Cause::DivergentConstant => words.divergent_constant(),
        Cause::DivergentLocal => words.divergent_local(),
        Cause::SameAddress => words.same_address(),
        Cause::LaneOrder => words.lane_order(),
        Cause::SwappedDimensions => words.swapped_dimensions(),
        Cause::ArrayOfStructs => words.array_of_structs(),
        Cause::ChunkPerThread => words.chunk_per_thread(),
        Cause::Misaligned => words.misaligned(),
        Cause::NarrowWords => words.narrow_words(),
        _ => words.strided(),
    };
    Some((format!("In {}, {reason}. {}.", case.code.quoted(access.site.loc.span), words.cost()), advice))
}

struct Words<'c, 'a> {
    case: &'c Case<'a>,
    access: &'c Access<'a>,
    waste: &'c Waste<'a>,
    array: &'a str,
}

/// The reason, as a clause, and the advice.
type Said = (String, String);

impl<'a> Words<'_, 'a> {
    fn bank_conflict(&self) -> Said {
        let (array, request) = (self.array, self.waste.example);
        let banks =
            request.lanes().fold(0u32, |banks, lane| banks | 1 << coalescer::bank_of(self.case.gpu, lane.1));
        let crowd = format!(
            "{} fall in {} of the {} banks",
            counted(request.mask.count_ones().into(), "lane"),
            banks.count_ones(),
            coalescer::bank_count(self.case.gpu)
        );
        match self.waste.shape {
            Shape::SameAddress => (
                "the lanes of a warp update one word, so they take turns".into(),
                "Combine the warp's values with shuffles first, and let one lane do the atomic.".into(),
            ),
            Shape::Irregular => (
                format!("lanes pick words at random, so some meet in one bank: {crowd}"),
                format!(
                    "No layout avoids this. If a few words of `{array}` draw most lanes, keep a copy for each warp."
                ),
            ),
            _ if request.width < 4 && self.case.gpu.cc < 20 => (
                "lanes take different bytes of one word, which this GPU serves one at a time".into(),
                format!("Give each element of `{array}` a 4-byte word of its own."),
            ),
            Shape::Apart(_) => (
                format!("{}, and {crowd}", self.distance()),
                format!(
                    "Make the distance between lanes an odd number of words: pad the rows of `{array}`, or swizzle its index."
                ),
            ),
            _ => (
                format!("the rows of the block overlap in the banks: {crowd}"),
                format!(
                    "Change the length of a row of `{array}` so that the rows of one warp fall in different banks."
                ),
            ),
        }
    }

    fn data_dependent(&self) -> Said {
        let (array, measured) = (self.array, self.access.measured);
        let origin = if measured.data_dependent { "comes from loaded data" } else { "is scrambled" };
        let addresses = || self.waste.example.lanes().map(|lane| lane.1);
        let spread = addresses().max().unwrap_or(0) - addresses().min().unwrap_or(0);
        let reason = format!(
            "the index {origin}, so a warp's lanes are scattered over about {} B, and {} of the bytes moved are used",
            grouped(spread),
            percent(measured.cost.bytes_used, measured.cost.bytes_moved)
        );
        let read_only = match (measured.site.op, measured.site.space) {
            (AccessOp::Load, Space::Global) if self.case.gpu.cc < 35 => {
                ", or read it through a texture, which has a cache"
            }
            (AccessOp::Load, Space::Global) => {
                ", or read it through the read-only path with `__ldg` or `const __restrict__`"
            }
            _ => "",
        };
        let advice = format!(
            "Sort the work so that neighbouring threads get nearby indices. Failing that, stage `{array}` in shared \
             memory if the part that a block uses fits{read_only}."
        );
        (reason, advice)
    }

    fn divergent_constant(&self) -> Said {
        (
            "lanes read different addresses, and constant memory serves one address at a time".into(),
            format!(
                "Keep `{}` in global or shared memory, or have all the lanes of a warp read one element.",
                self.array
            ),
        )
    }

    fn divergent_local(&self) -> Said {
        (
            "each lane picks its own element of an array in local memory, which coalesces only for equal indices".into(),
            format!("Move `{}` to shared memory, as one column for each thread, or index it with constants.", self.array),
        )
    }

    fn same_address(&self) -> Said {
        let advice = match self.access.site.op {
            AccessOp::Load => {
                "Pass the value as an argument, keep it in constant memory, or let one thread load it into shared memory."
            }
            AccessOp::Store => "Let one thread do the store.",
            AccessOp::Atomic => {
                "Combine the block's values in shared memory first, and let one thread do the atomic."
            }
        };
        ("all the lanes use one address, and this GPU serves them one by one".into(), advice.into())
    }

    fn lane_order(&self) -> Said {
        let order =
            if self.access.motion.thread[self.case.lane_axis] < 0 { "backwards" } else { "out of order" };
        (
            format!(
                "lanes cover the right segment but run {order}, and this GPU coalesces only where lane k takes word k"
            ),
            format!("Go through `{}` forwards, and do the reordering in a shared tile.", self.array),
        )
    }

    fn swapped_dimensions(&self) -> Said {
        let axis = self.case.better_axis().unwrap_or(1);
        let (present, better) = (AXES[self.case.lane_axis], AXES[axis]);
        let along = match self.trail(axis) {
            _ if self.access.motion.thread[axis] == 0 => {
                format!("along `threadIdx.{better}` they would share one element")
            }
            Some(trail) if trail.variable.as_name().is_some() => {
                format!(
                    "{}, which walks the array, comes from `threadIdx.{better}`",
                    self.case.code.quoted(trail.variable.span)
                )
            }
            _ => format!("it is `threadIdx.{better}` that walks the array"),
        };
        (
            format!("{}; {along}", self.distance()),
            format!(
                "A warp's lanes differ in `threadIdx.{present}`. Swap the roles of {present} and {better}, in the kernel and in its launch."
            ),
        )
    }

    fn array_of_structs(&self) -> Said {
        let (array, gap) = (self.array, self.gap());
        let element = self.case.record(self.access);
        let record = element
            .filter(|layout| layout.size == gap)
            .map_or("record".into(), |layout| format!("`{}`", layout.spelling));
        let whole = match gap {
            8 | 16 => format!("Align the record to {gap} B and move it whole, or keep"),
            _ => "Stage each block's records in shared memory, or keep".into(),
        };
        (
            format!(
                "neighbouring threads are one {record} apart, and one instruction takes {} of its {} B",
                self.access.site.width,
                grouped(gap)
            ),
            format!("{whole} each field of `{array}` in an array of its own."),
        )
    }

    fn chunk_per_thread(&self) -> Said {
        (
            format!("each thread walks its own slice of `{}`: in any one turn of the loop, {}", self.array, self.distance()),
            "Interleave the work: start neighbouring threads on neighbouring elements, and step by the number of threads.".into(),
        )
    }

    fn strided(&self) -> Said {
        let array = self.array;
        if let Shape::ShortRuns { lanes } = self.waste.shape {
            return (
                format!("lanes are neighbours only in runs of {lanes}, too few to fill a transaction"),
                "Let 32 threads in a row take neighbouring elements, by making the block wider in x.".into(),
            );
        }
        let is_transposed = (0..3)
            .any(|axis| self.access.motion.thread[axis].unsigned_abs() == u64::from(self.access.site.width));
        let advice = if self.has_idle_turns() {
            "Give the work to neighbouring threads, and keep the elements that they use together.".into()
        } else if self.case.walks_own_slice(self.access) {
            format!(
                "Give each row of `{array}` to a warp rather than a thread, stage the rows in a shared tile, or store it transposed."
            )
        } else if is_transposed {
            "A swap of x and y would only move the gap to another access. Transpose through a shared tile."
                .into()
        } else {
            format!(
                "Lay `{array}` out so that the elements which neighbouring threads want are next to each other."
            )
        };
        (self.distance(), advice)
    }

    fn misaligned(&self) -> Said {
        let (site, array) = (self.access.site, self.array);
        let start = if let Shape::Contiguous { start } = self.waste.shape { start } else { 0 };
        let rule = Rule::of(self.case.gpu, site.space, site.op, site.width);
        let boundary = rule.bytes.min(rule.group_lanes * site.width);
        let place = match start % boundary {
            0 => format!("their rows start off the {boundary} B boundaries"),
            past => format!("they start {past} B past a {boundary} B boundary"),
        };
        let advice = match self.access.motion.row_bytes(boundary.into()) {
            None => format!(
                "Shift the indices, or pad the front of `{array}`, so that each warp starts on a boundary."
            ),
            Some(row) => format!(
                "A row is {} B. Pad it to a multiple of {boundary} B, as `cudaMallocPitch` does.",
                grouped(row)
            ),
        };
        (format!("lanes are neighbours, but {place}"), advice)
    }

    fn narrow_words(&self) -> Said {
        let width = self.access.site.width;
        (
            format!(
                "each lane moves {}, and this GPU coalesces only words of 4, 8 or 16",
                counted(width.into(), "byte")
            ),
            format!("Let each thread move {} elements of `{}` as one 4-byte word.", 4 / width, self.array),
        )
    }

    /// "neighbouring threads differ in `row`, so they are `n` × 4 = 4,096 B apart"
    fn distance(&self) -> String {
        let (code, gap) = (self.case.code, grouped(self.gap()));
        if self.has_idle_turns() {
            return format!("the threads between the active ones are idle, so those are {gap} B apart");
        }
        let Some(trail) = self.trail(self.case.lane_axis) else {
            return format!("neighbouring threads are {gap} B apart");
        };
        let mut factors: Vec<String> =
            trail.factors.iter().map(|factor| operand(&code.run.sources.quote(factor.span))).collect();
        for factor in factors.iter_mut().filter(|factor| factor.parse::<u64>().is_err()) {
            *factor = format!("`{factor}`");
        }
        let is_exact = trail.is_linear
            && trail.factors.iter().all(|factor| Some(factor.span) != trail.product.map(|p| p.span));
        let product = match self.element_bytes() {
            Some(1) if is_exact && !factors.is_empty() => format!("{} = ", factors.join(" × ")),
            Some(bytes) if is_exact && !factors.is_empty() => format!("{} × {bytes} = ", factors.join(" × ")),
            _ => String::new(),
        };
        let name = trail
            .variable
            .as_name()
            .map_or_else(|| format!("threadIdx.{}", AXES[self.case.lane_axis]), |name| name.to_string());
        format!("neighbouring threads differ in `{name}`, so they are {product}{gap} B apart")
    }

    /// What the index is multiplied by to give bytes. Unknown where a cast hides it.
    fn element_bytes(&self) -> Option<u64> {
        let (code, expr) = (self.case.code, self.access.expr?);
        let is_pointer_cast = |part: &_| matches!(part, ExprKind::Cast(_, ty, _) if ty.inner().is_some());
        let is_in_kernel = |part| {
            code.function_around(expr.span)
                .and_then(|f| f.block())
                .is_some_and(|block| block.span.contains(part))
        };
        match code.find(expr, &|part| is_pointer_cast(&part.kind) && is_in_kernel(part.span)) {
            Some(_) => None,
            None => code
                .element(expr)
                .map(|layout| layout.size)
                .filter(|&size| size > 0 && self.gap().is_multiple_of(size)),
        }
    }

    fn has_idle_turns(&self) -> bool {
        let mask = self.waste.example.mask;
        mask & (mask >> 1) == 0 && self.access.motion.thread[self.case.lane_axis].unsigned_abs() < self.gap()
    }

    fn gap(&self) -> u64 {
        match self.waste.shape {
            Shape::Apart(gap) => gap.unsigned_abs(),
            _ => self.access.motion.thread[self.case.lane_axis].unsigned_abs(),
        }
    }

    fn trail(&self, axis: usize) -> Option<Trail<'a>> {
        self.case.code.trail(self.access.expr?, axis)
    }

    /// "Each request takes 32 sectors where 4 would do"
    fn cost(&self) -> String {
        let cost = &self.access.measured.cost;
        let mean = |total: u64| (total as f64 * 10.0 / cost.requests as f64).round() as u64;
        let number = |tenths: u64| match tenths % 10 {
            0 => grouped(tenths / 10),
            tenth => format!("{}.{tenth}", tenths / 10),
        };
        let (taken, ideal) = (mean(cost.transactions), mean(cost.ideal_transactions));
        if taken == ideal {
            return format!(
                "A request moves {} B to use {}",
                number(mean(cost.bytes_moved)),
                number(mean(cost.bytes_used))
            );
        }
        let units = counted(2, coalescer::unit(self.case.gpu, self.access.site.space));
        let varies = !cost.transactions.is_multiple_of(cost.requests);
        let subject = if varies { "The average request" } else { "A request" };
        format!("{subject} takes {}{} where {} would do", number(taken), &units[1..], number(ideal))
    }
}
