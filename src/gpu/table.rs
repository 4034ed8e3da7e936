//! The cards: one row each.

use super::{BankMode, CacheMode, Gpu, Limits};

pub const H100: Gpu = card("h100", "H100", 90, 132, 1980, 3350.0, 81559, 50 << 10);

/// One card for each generation, oldest first.
pub const GENERATIONS: [Gpu; 12] = [
    card("g80", "GeForce 8800 GTX", 10, 16, 1350, 86.4, 768, 0),
    card("gt200", "GeForce GTX 280", 13, 30, 1296, 141.6, 1024, 0),
    card("fermi", "Tesla M2090", 20, 16, 1300, 177.6, 6 << 10, 768),
    card("kepler", "Tesla K20X", 35, 14, 732, 250.0, 6 << 10, 1536),
    card("maxwell", "GeForce GTX 980", 52, 16, 1216, 224.0, 4 << 10, 2 << 10),
    card("pascal", "GeForce GTX 1080", 61, 20, 1733, 320.0, 8 << 10, 2 << 10),
    card("v100", "Tesla V100", 70, 80, 1530, 900.0, 16 << 10, 6 << 10),
    card("t4", "Tesla T4", 75, 40, 1590, 320.0, 16 << 10, 4 << 10),
    card("a100", "A100", 80, 108, 1410, 1555.0, 40 << 10, 40 << 10),
    card("rtx4090", "GeForce RTX 4090", 89, 128, 2520, 1008.0, 24 << 10, 72 << 10),
    H100,
    card("b200", "B200", 100, 148, 1965, 8000.0, 180 << 10, 126 << 10),
];

/// Other cards, oldest first. With the generations they cover every compute capability.
pub const CARDS: &[Gpu] = &[
    card("c870", "Tesla C870", 10, 16, 1350, 76.8, 1536, 0),
    card("8800gt", "GeForce 8800 GT", 11, 14, 1500, 57.6, 512, 0),
    card("8600mgt", "GeForce 8600M GT", 11, 4, 950, 22.4, 256, 0),
    card("9800gtx", "GeForce 9800 GTX", 11, 16, 1688, 70.4, 512, 0),
    card("gt240", "GeForce GT 240", 12, 12, 1340, 54.4, 512, 0),
    card("gtx260", "GeForce GTX 260", 13, 24, 1242, 111.9, 896, 0),
    card("gtx285", "GeForce GTX 285", 13, 30, 1476, 159.0, 1024, 0),
    card("c1060", "Tesla C1060", 13, 30, 1296, 102.4, 4 << 10, 0),
    card("c2050", "Tesla C2050", 20, 14, 1150, 144.0, 3 << 10, 768),
    card("gtx480", "GeForce GTX 480", 20, 15, 1401, 177.4, 1536, 768),
    card("gtx580", "GeForce GTX 580", 20, 16, 1544, 192.4, 1536, 768),
    card("gtx460", "GeForce GTX 460", 21, 7, 1350, 115.2, 1024, 512),
    card("gtx680", "GeForce GTX 680", 30, 8, 1058, 192.0, 2 << 10, 512),
    card("tk1", "Jetson TK1", 32, 1, 852, 14.9, 2 << 10, 128),
    card("gtx780", "GeForce GTX 780", 35, 12, 900, 288.4, 3 << 10, 1536),
    card("k20", "Tesla K20", 35, 13, 706, 208.0, 5 << 10, 1280),
    card("k40", "Tesla K40", 35, 15, 745, 288.0, 12 << 10, 1536),
    card("k80", "Tesla K80", 37, 13, 875, 240.0, 12 << 10, 1536),
    card("gtx750ti", "GeForce GTX 750 Ti", 50, 5, 1085, 86.4, 2 << 10, 2 << 10),
    card("gtx970", "GeForce GTX 970", 52, 13, 1178, 224.0, 4 << 10, 1792),
    card("nano", "Jetson Nano", 53, 1, 921, 25.6, 4 << 10, 256),
    card("p100", "Tesla P100", 60, 56, 1480, 732.0, 16 << 10, 4 << 10),
    card("gtx1050", "GeForce GTX 1050", 61, 5, 1455, 112.0, 2 << 10, 1 << 10),
    card("gtx1060", "GeForce GTX 1060", 61, 10, 1708, 192.0, 6 << 10, 1536),
    card("gtx1070", "GeForce GTX 1070", 61, 15, 1683, 256.0, 8 << 10, 2 << 10),
    card("gtx1080ti", "GeForce GTX 1080 Ti", 61, 28, 1582, 484.0, 11 << 10, 2816),
    card("tx2", "Jetson TX2", 62, 2, 1300, 59.7, 8 << 10, 512),
    card("xavier", "Jetson AGX Xavier", 72, 8, 1377, 136.5, 32 << 10, 512),
    card("gtx1650", "GeForce GTX 1650", 75, 14, 1665, 128.0, 4 << 10, 1 << 10),
    card("gtx1660", "GeForce GTX 1660", 75, 22, 1785, 192.0, 6 << 10, 1536),
    card("rtx2060", "GeForce RTX 2060", 75, 30, 1680, 336.0, 6 << 10, 3 << 10),
    card("rtx2070", "GeForce RTX 2070", 75, 36, 1620, 448.0, 8 << 10, 4 << 10),
    card("rtx2080", "GeForce RTX 2080", 75, 46, 1710, 448.0, 8 << 10, 4 << 10),
    card("rtx2080ti", "GeForce RTX 2080 Ti", 75, 68, 1545, 616.0, 11 << 10, 5632),
    card("rtx3090", "GeForce RTX 3090", 86, 82, 1695, 936.0, 24 << 10, 6 << 10),
    card("rtx3050", "GeForce RTX 3050", 86, 20, 1777, 224.0, 8 << 10, 2 << 10),
    card("rtx3060", "GeForce RTX 3060", 86, 28, 1777, 360.0, 12 << 10, 3 << 10),
    card("rtx3070", "GeForce RTX 3070", 86, 46, 1725, 448.0, 8 << 10, 4 << 10),
    card("rtx3080", "GeForce RTX 3080", 86, 68, 1710, 760.0, 10 << 10, 5 << 10),
    card("a10", "A10", 86, 72, 1695, 600.0, 24 << 10, 6 << 10),
    card("a4500", "RTX A4500", 86, 56, 1650, 640.0, 20 << 10, 5 << 10),
    card("a6000", "RTX A6000", 86, 84, 1800, 768.0, 48 << 10, 6 << 10),
    card("orin", "Jetson AGX Orin", 87, 16, 1300, 204.8, 64 << 10, 4 << 10),
    card("rtx4060", "GeForce RTX 4060", 89, 24, 2460, 272.0, 8 << 10, 24 << 10),
    card("rtx4070", "GeForce RTX 4070", 89, 46, 2475, 504.0, 12 << 10, 36 << 10),
    card("rtx4080", "GeForce RTX 4080", 89, 76, 2505, 717.0, 16 << 10, 64 << 10),
    card("l4", "L4", 89, 58, 2040, 300.0, 24 << 10, 48 << 10),
    card("l40s", "L40S", 89, 142, 2520, 864.0, 48 << 10, 96 << 10),
    card("h200", "H200", 90, 132, 1980, 4800.0, 141 << 10, 50 << 10),
    card("b300", "B300", 103, 160, 1965, 8000.0, 288 << 10, 126 << 10),
    card("thor", "Jetson AGX Thor", 110, 20, 1570, 273.0, 128 << 10, 32 << 10),
    card("rtx5090", "GeForce RTX 5090", 120, 170, 2407, 1792.0, 32 << 10, 96 << 10),
    card("rtx5060", "GeForce RTX 5060", 120, 30, 2497, 448.0, 8 << 10, 32 << 10),
    card("rtx5070", "GeForce RTX 5070", 120, 48, 2512, 672.0, 12 << 10, 48 << 10),
    card("rtx5080", "GeForce RTX 5080", 120, 84, 2617, 960.0, 16 << 10, 64 << 10),
    card("gb10", "DGX Spark", 121, 48, 2418, 273.0, 128 << 10, 24 << 10),
];

#[expect(clippy::too_many_arguments, reason = "the columns of a table")]
const fn card(
    id: &'static str,
    name: &'static str,
    cc: u32,
    multiprocessors: u32,
    clock_mhz: u32,
    bandwidth: f64,
    memory_mb: u32,
    l2_kb: u32,
) -> Gpu {
    Gpu {
        id,
        name,
        generation: generation(cc),
        cc,
        cache: if matches!(cc, 20..30 | 60 | 70..) { CacheMode::Ca } else { CacheMode::Cg },
        banks: BankMode::Bank4,
        cache_modes: matches!(cc, 20..30 | 35 | 37 | 52),
        bank_modes: matches!(cc, 30..50),
        multiprocessors,
        clock_mhz,
        bandwidth,
        memory_mb,
        l2_kb,
        pitch: match cc {
            ..12 => 64,
            12..20 => 256,
            _ => 512,
        },
        limits: limits(cc),
        checked: cc == 90,
    }
}

const fn generation(cc: u32) -> &'static str {
    match cc {
        ..12 => "G80",
        12..20 => "GT200",
        20..30 => "Fermi",
        30..50 => "Kepler",
        50..60 => "Maxwell",
        60..70 => "Pascal",
        70..75 => "Volta",
        75..80 => "Turing",
        80..89 => "Ampere",
        89 => "Ada",
        90..100 => "Hopper",
        _ => "Blackwell",
    }
}

const fn limits(cc: u32) -> Limits {
    let threads = if cc < 20 { 512 } else { 1024 };
    let shared_kb = if cc < 20 { 16 } else { 48 };
    let opt_in_kb = match cc {
        ..70 => shared_kb,
        70..75 => 96,
        75 => 64,
        80 | 87 => 163,
        90..120 => 227,
        _ => 99,
    };
    Limits {
        threads_per_block: threads,
        block: [threads, threads, 64],
        grid: [if cc < 30 { 65535 } else { i32::MAX as u32 }, 65535, if cc < 20 { 1 } else { 65535 }],
        shared: shared_kb << 10,
        shared_opt_in: opt_in_kb << 10,
        threads_per_multiprocessor: match cc {
            ..12 => 768,
            12..20 | 75 => 1024,
            20..30 | 86..90 | 110.. => 1536,
            _ => 2048,
        },
        widest_word: if cc < 100 { 16 } else { 32 },
    }
}
