//! The cards.

use super::{BankMode, CacheMode, Gpu, Limits};

pub const H100: Gpu = Gpu {
    id: "h100",
    name: "H100",
    generation: "Hopper",
    cc: 90,
    cache: CacheMode::Ca,
    banks: BankMode::Bank4,
    multiprocessors: 132,
    bandwidth: 3350.0,
    memory_mb: 81559,
    pitch: 512,
    limits: Limits {
        threads_per_block: 1024,
        block: [1024, 1024, 64],
        grid: [i32::MAX as u32, 65535, 65535],
        shared: 48 << 10,
        shared_opt_in: 227 << 10,
        threads_per_multiprocessor: 2048,
        widest_word: 16,
    },
    checked: true,
};
