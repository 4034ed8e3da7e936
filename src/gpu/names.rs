//! Finds a GPU by its name, as people type it.

use super::{CARDS, GENERATIONS, Gpu};

/// Words that say nothing about which card is meant.
const BRANDS: [&str; 6] = ["nvidia", "geforce", "tesla", "jetson", "agx", "gpu"];

impl Gpu {
    /// Takes an id (`g80`), a family (`Ampere`), a compute capability (`1.1`, `sm_86`) or a card
    /// (`GTX 260`, `NVIDIA A100-SXM4-40GB`). The error says what would be accepted.
    pub fn find(name: &str) -> Result<Self, String> {
        let words = words_of(name);
        let by_capability = || capability(&words.concat()).and_then(|cc| all().find(|gpu| gpu.cc == cc));
        // Later words only name a variant, so the longest beginning that fits decides.
        let by_name = || (1..=words.len().min(4)).rev().find_map(|count| named(&words[..count].concat()));
        by_capability().or_else(by_name).copied().ok_or_else(|| {
            let ids: Vec<&str> = GENERATIONS.iter().map(|gpu| gpu.id).collect();
            format!(
                "unknown GPU `{}`: give one of {}, a compute capability such as 8.6 or sm_86, \
                 or a card such as \"GTX 260\"",
                name.trim(),
                ids.join(", ")
            )
        })
    }
}

fn all() -> impl Iterator<Item = &'static Gpu> {
    GENERATIONS.iter().chain(CARDS)
}

fn words_of(name: &str) -> Vec<String> {
    name.split(|c: char| !c.is_ascii_alphanumeric() && c != '.')
        .map(str::to_ascii_lowercase)
        .filter(|word| !word.is_empty() && !BRANDS.contains(&word.as_str()))
        .collect()
}

fn named(key: &str) -> Option<&'static Gpu> {
    let is_model_number = |gpu: &&Gpu| {
        let model = words_of(gpu.name).concat();
        model.strip_prefix("gtx").or(model.strip_prefix("rtx")) == Some(key)
    };
    all()
        .find(|gpu| gpu.id == key || words_of(gpu.name).concat() == key)
        .or_else(|| all().find(|gpu| gpu.generation.eq_ignore_ascii_case(key)))
        .or_else(|| all().find(is_model_number))
}

/// Reads `8.6`, `cc8.6`, `sm86`, `compute86` and `sm90a`.
fn capability(key: &str) -> Option<u32> {
    let prefixes = ["computecapability", "compute", "sm", "cc"];
    let number = prefixes.iter().find_map(|prefix| key.strip_prefix(prefix)).unwrap_or(key);
    let number = number.strip_suffix(['a', 'f']).unwrap_or(number);
    match number.split_once('.') {
        Some((major, minor)) if minor.len() == 1 => [major, minor].concat().parse().ok(),
        Some(_) => None,
        None => number.parse().ok(),
    }
}
