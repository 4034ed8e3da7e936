//! A launch's totals, under the names that the profiler of each era gave them.

use super::Counter;
use crate::access::{AccessOp, Space};
use crate::coalescer::Cost;
use crate::gpu::{CacheMode, Gpu};

/// The counters that this GPU's profiler would report for a launch of `blocks` blocks.
pub fn counters(gpu: &Gpu, costs: &[(Space, AccessOp, Cost)], blocks: u64) -> Vec<Counter> {
    let mut sheet = Sheet { gpu, costs, blocks, counters: Vec::new() };
    let era = match gpu.cc {
        ..20 => Sheet::cuda_profiler,
        20..70 => Sheet::nvprof,
        _ => Sheet::nsight_compute,
    };
    for direction in DIRECTIONS {
        era(&mut sheet, direction);
    }
    if gpu.cc < 20 {
        sheet.warp_serialize();
    }
    sheet.counters
}

/// Loads or stores, with the words that counters use for them.
#[derive(Clone, Copy)]
struct Direction {
    op: AccessOp,
    short: &'static str,
    word: &'static str,
}

const DIRECTIONS: [Direction; 2] = [
    Direction { op: AccessOp::Load, short: "ld", word: "load" },
    Direction { op: AccessOp::Store, short: "st", word: "store" },
];

struct Sheet<'a> {
    gpu: &'a Gpu,
    costs: &'a [(Space, AccessOp, Cost)],
    blocks: u64,
    counters: Vec<Counter>,
}

impl Sheet<'_> {
    fn cuda_profiler(&mut self, direction: Direction) {
        let global = self.total(Space::Global, direction.op);
        let (coalesced, uncoalesced) =
            (global.transactions.saturating_sub(global.uncoalesced), global.uncoalesced);
        let by_segment = self.gpu.cc >= 12;
        let mut rows = if by_segment {
            vec![
                ("g{ld}_coherent", coalesced, "Every global {load} transaction, good or bad"),
                ("g{ld}_incoherent", 0, "Always 0 on this GPU, so it proves nothing"),
            ]
        } else {
            vec![
                ("g{ld}_coherent", coalesced, "Transactions of half-warps whose {load} coalesced"),
                ("g{ld}_incoherent", uncoalesced, "One for each lane of a half-warp whose {load} did not"),
            ]
        };
        if by_segment {
            rows.extend([
                ("g{ld}_32b", global.by_size[0], "Global {load} transactions of 32 B"),
                ("g{ld}_64b", global.by_size[1], "Global {load} transactions of 64 B"),
                ("g{ld}_128b", global.by_size[2], "Global {load} transactions of 128 B"),
            ]);
        }
        // The counters watch the first cluster of multiprocessors alone.
        let share = self.watched_share(if by_segment { 3 } else { 2 });
        for (name, value, meaning) in rows {
            let counter = self.add(direction, name, value as f64, meaning);
            counter.watched = Some((counter.value * share).round());
            if direction.op == AccessOp::Store && value > 0 {
                counter.meaning += "; the profiler may have stepped by 2, 4 or 8 for 32, 64 or 128 B";
                counter.confirmed = false;
            }
        }
    }

    fn warp_serialize(&mut self) {
        let on_chip =
            self.costs.iter().filter(|(space, ..)| matches!(space, Space::Shared | Space::Constant));
        let extra = on_chip.fold(0.0, |sum, (.., cost)| sum + extra_passes(cost));
        let share = self.watched_share(1);
        let meaning =
            "Extra passes in shared and constant memory; the profiler may have counted warps instead";
        let counter = self.add(DIRECTIONS[0], "warp_serialize", extra, meaning);
        counter.watched = Some((extra * share).round());
        counter.confirmed = extra == 0.0;
    }

    fn nvprof(&mut self, direction: Direction) {
        let (global, shared) =
            (self.total(Space::Global, direction.op), self.total(Space::Shared, direction.op));
        let transactions = global.profiler_transactions as f64;
        // What nvprof counted as a transaction on Maxwell and Pascal is not documented.
        let documented = self.gpu.cc < 50;
        let cached = direction.op == AccessOp::Load && self.gpu.cache == CacheMode::Ca;
        let meaning = match (documented, cached) {
            (true, true) => "Lines of 128 B that global {load}s touch",
            (true, false) => "Global {load} transactions of 32 to 128 B, one for each line touched",
            (false, _) => "Global {load} transactions; nvprof has been seen to print other figures",
        };
        self.add(direction, "g{ld}_request", global.requests as f64, REQUESTS);
        self.add(direction, "g{ld}_transactions", transactions, meaning).confirmed = documented;
        if global.requests > 0 {
            let per_request = transactions / global.requests as f64;
            self.add(direction, "g{ld}_transactions_per_request", per_request, PER_REQUEST).confirmed =
                documented;
            self.add(direction, "g{ld}_efficiency", efficiency(&global), EFFICIENCY).confirmed = documented;
        }
        if shared.requests > 0 {
            self.add(direction, "shared_{load}", shared.requests as f64, SHARED_REQUESTS);
            self.add(direction, "shared_{load}_transactions", shared.transactions as f64, WAVEFRONTS);
            let replays = shared.transactions.saturating_sub(shared.requests) as f64;
            let (name, value, meaning) = match self.gpu.cc {
                ..30 => ("l1_shared_bank_conflict ({load}s)", extra_passes(&shared), CONFLICTS),
                30..50 => ("shared_{load}_replay", replays, "Passes of shared {load}s after the first"),
                _ => ("shared_{ld}_bank_conflict", extra_passes(&shared), CONFLICTS),
            };
            self.add(direction, name, value, meaning).confirmed = matches!(self.gpu.cc, 30..50);
        }
    }

    fn nsight_compute(&mut self, direction: Direction) {
        let [global, shared, local] =
            [Space::Global, Space::Shared, Space::Local].map(|space| self.total(space, direction.op));
        let (requests, sectors) = (global.requests as f64, global.transactions as f64);
        let mut rows = vec![
            ("l1tex__t_requests_pipe_lsu_mem_global_op_{ld}.sum", requests, REQUESTS),
            (
                "l1tex__t_sectors_pipe_lsu_mem_global_op_{ld}.sum",
                sectors,
                "Sectors that global {load}s touch",
            ),
        ];
        if global.requests > 0 {
            let ratio = "l1tex__average_t_sectors_per_request_pipe_lsu_mem_global_op_{ld}.ratio";
            let percent = "smsp__sass_average_data_bytes_per_sector_mem_global_op_{ld}.pct";
            rows.extend([
                (ratio, sectors / requests, PER_REQUEST),
                (percent, efficiency(&global), EFFICIENCY),
            ]);
        }
        if shared.requests > 0 {
            rows.extend([
                ("smsp__inst_executed_op_shared_{ld}.sum", shared.requests as f64, SHARED_REQUESTS),
                (
                    "l1tex__data_pipe_lsu_wavefronts_mem_shared_op_{ld}.sum",
                    shared.transactions as f64,
                    WAVEFRONTS,
                ),
                (
                    "l1tex__data_bank_conflicts_pipe_lsu_mem_shared_op_{ld}.sum",
                    extra_passes(&shared),
                    CONFLICTS,
                ),
            ]);
        }
        if local.requests > 0 {
            let name = "l1tex__t_sectors_pipe_lsu_mem_local_op_{ld}.sum";
            rows.push((name, local.transactions as f64, "Sectors that local {load}s touch"));
        }
        for (name, value, meaning) in rows {
            self.add(direction, name, value, meaning);
        }
    }

    fn total(&self, space: Space, op: AccessOp) -> Cost {
        let mut total = Cost::default();
        for (.., cost) in self.costs.iter().filter(|row| (row.0, row.1) == (space, op)) {
            total.add(cost, 1);
        }
        total
    }

    /// The share of the blocks that run on the first few multiprocessors, if they are dealt out evenly.
    fn watched_share(&self, watched: u32) -> f64 {
        let clusters = u64::from(self.gpu.multiprocessors.div_ceil(watched));
        self.blocks.div_ceil(clusters) as f64 / self.blocks.max(1) as f64
    }

    /// In the name and the meaning, `{ld}` and `{load}` stand for the direction's words.
    fn add(&mut self, direction: Direction, name: &str, value: f64, meaning: &str) -> &mut Counter {
        let fill = |text: &str| text.replace("{ld}", direction.short).replace("{load}", direction.word);
        let profiler = match self.gpu.cc {
            ..20 => "CUDA Profiler",
            20..70 => "nvprof",
            _ => "Nsight Compute",
        };
        self.counters.push_mut(Counter {
            profiler: profiler.to_owned(),
            name: fill(name),
            value,
            watched: None,
            meaning: fill(meaning),
            confirmed: true,
        })
    }
}

const REQUESTS: &str = "Global {load} instructions, counted by warp";
const PER_REQUEST: &str = "Transactions for each global {load} request";
const EFFICIENCY: &str = "The percentage of the bytes moved by global {load}s that were wanted";
const SHARED_REQUESTS: &str = "Shared {load} instructions, counted by warp";
const WAVEFRONTS: &str = "Passes that shared {load}s take";
const CONFLICTS: &str = "Passes of shared {load}s above their ideal";

fn efficiency(cost: &Cost) -> f64 {
    100.0 * cost.bytes_used as f64 / cost.bytes_moved as f64
}

fn extra_passes(cost: &Cost) -> f64 {
    cost.transactions.saturating_sub(cost.ideal_transactions) as f64
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::access::Request;
    use crate::coalescer::cost;

    /// One counter for 64 blocks, in each of which one warp loads floats this many bytes apart.
    fn counter(gpu: &str, space: Space, step: u64, name: &str) -> Counter {
        let gpu = Gpu::find(gpu).unwrap();
        let addresses = std::array::from_fn(|lane| step * lane as u64);
        let request = Request { space, op: AccessOp::Load, width: 4, mask: u32::MAX, addresses };
        let costs = [(space, AccessOp::Load, cost(&gpu, &request).scaled(64.0))];
        counters(&gpu, &costs, 64).into_iter().find(|counter| counter.name == name).unwrap()
    }

    #[test]
    fn g80_inflates_uncoalesced_loads_sixteenfold_and_watches_an_eighth_of_the_chip() {
        assert_eq!(counter("g80", Space::Global, 4, "gld_coherent").value, 128.0);
        let incoherent = counter("g80", Space::Global, 8, "gld_incoherent");
        assert_eq!((incoherent.value, incoherent.watched), (2048.0, Some(256.0)));
    }

    #[test]
    fn gt200_files_every_transaction_as_coherent() {
        let value = |name| counter("gt200", Space::Global, 128, name).value;
        assert_eq!(["gld_incoherent", "gld_coherent", "gld_32b"].map(value), [0.0, 2048.0, 2048.0]);
    }

    #[test]
    fn undocumented_counters_are_marked() {
        assert!(!counter("g80", Space::Shared, 8, "warp_serialize").confirmed);
        assert!(!counter("pascal", Space::Global, 4, "gld_transactions").confirmed);
        assert_eq!(counter("kepler", Space::Global, 4, "gld_transactions_per_request").value, 1.0);
    }

    #[test]
    fn a_32_way_load_adds_31_conflicts() {
        let name = "l1tex__data_bank_conflicts_pipe_lsu_mem_shared_op_ld.sum";
        assert_eq!(counter("h100", Space::Shared, 128, name).value, 64.0 * 31.0);
    }
}
