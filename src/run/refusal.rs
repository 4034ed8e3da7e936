//! The launches that a GPU turns down.

use crate::diagnostic::Diagnostic;
use crate::eval::{Launch, World};
use crate::ir::Function;
use crate::words::grouped;

const INVALID_VALUE: u32 = 1;
const INVALID_CONFIGURATION: u32 = 9;

/// The CUDA error and the reason, where a launch is past its GPU's limits.
pub fn refusal(
    launch: &Launch,
    kernel: &Function,
    static_shared: u32,
    world: &World,
) -> Option<(u32, Diagnostic)> {
    let (code, reason) = reason(launch, kernel, static_shared, world)?;
    let message = format!("the {} refuses this launch of `{}`: {reason}", world.gpu.name, kernel.name);
    let hint = "the kernel does not run, and `cudaGetLastError` reports the failure";
    Some((code, Diagnostic::warning("launch-limit", launch.span, message).hint(hint)))
}

fn reason(launch: &Launch, kernel: &Function, static_shared: u32, world: &World) -> Option<(u32, String)> {
    let limits = &world.gpu.limits;
    let over = |what: &str, value: u64, limit: u32| {
        (value > limit.into())
            .then(|| format!("{what} is {}, and the limit is {}", grouped(value), grouped(limit.into())))
    };
    for (name, dims, most) in
        [("gridDim", launch.grid, limits.grid), ("blockDim", launch.block, limits.block)]
    {
        for ((axis, value), limit) in ["x", "y", "z"].into_iter().zip(dims).zip(most) {
            let zero = (value == 0).then(|| format!("{name}.{axis} is 0"));
            if let Some(reason) = zero.or_else(|| over(&format!("{name}.{axis}"), value.into(), limit)) {
                return Some((INVALID_CONFIGURATION, reason));
            }
        }
    }
    let threads = launch.block.iter().map(|&extent| u64::from(extent)).product();
    if let Some(reason) = over("the number of threads in a block", threads, limits.threads_per_block) {
        return Some((INVALID_CONFIGURATION, reason));
    }
    let bound = over("the number of threads in a block", threads, kernel.max_threads.unwrap_or(u32::MAX));
    let bound = bound.map(|reason| reason + " by its `__launch_bounds__`");
    let shared = u64::from(static_shared) + u64::from(launch.dynamic_shared);
    let opted =
        world.runtime.dynamic_shared_limit(launch.kernel).map(|bytes| bytes.saturating_add(static_shared));
    let allowed = opted.unwrap_or(0).min(limits.shared_opt_in).max(limits.shared);
    Some((INVALID_VALUE, bound.or_else(|| over("a block's shared memory in bytes", shared, allowed))?))
}
