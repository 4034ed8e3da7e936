//! Where a kernel's shared variables lie: in order of declaration, each at its own alignment.

use crate::ir::cfg::reverse_post_order;
use crate::ir::{FuncId, Function, GlobalId, Module, Op, Storage};
use crate::sort;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SharedLayout {
    /// Each variable that the kernel uses, `extern` ones too, with its offset in the block's shared memory.
    pub offsets: Vec<(GlobalId, u32)>,
    pub static_bytes: u32,
    /// Where the `extern` arrays start.
    pub dynamic_start: u32,
}

/// The alignment of `extern __shared__` arrays, whatever their type.
pub(super) const DYNAMIC_ALIGN: u32 = 16;

pub fn shared_layout(module: &Module, kernel: FuncId) -> SharedLayout {
    layout_of(module, &module.functions[kernel])
}

/// Lays a kernel's variables out for good.
pub(super) fn settle(module: &Module, kernel: &mut Function) -> SharedLayout {
    let layout = layout_of(module, kernel);
    kernel.shared = layout.offsets.iter().map(|entry| entry.0).collect();
    layout
}

fn layout_of(module: &Module, kernel: &Function) -> SharedLayout {
    let mut variables = variables_used(module, kernel);
    sort::by_key(&mut variables, |&id| (module.globals[id].span, id.into_raw()));
    let stored = |storage| variables.iter().copied().filter(move |&id| module.globals[id].storage == storage);

    let (mut layout, mut end) = (SharedLayout::default(), 0u64);
    let clamp = |bytes: u64| u32::try_from(bytes).unwrap_or(u32::MAX);
    for id in stored(Storage::Shared) {
        end = end.next_multiple_of(module.globals[id].align.max(1).into());
        layout.offsets.push((id, clamp(end)));
        end += u64::from(clamp(module.globals[id].size));
    }
    let align =
        stored(Storage::DynamicShared).map(|id| module.globals[id].align).fold(DYNAMIC_ALIGN, u32::max);
    (layout.static_bytes, layout.dynamic_start) = (clamp(end), clamp(end.next_multiple_of(align.into())));
    layout.offsets.extend(stored(Storage::DynamicShared).map(|id| (id, layout.dynamic_start)));
    layout
}

/// The variables that a kernel names, or that the functions which it may call do.
fn variables_used(module: &Module, kernel: &Function) -> Vec<GlobalId> {
    let (mut variables, mut functions, mut pending) = (kernel.shared.clone(), Vec::new(), vec![kernel]);
    while let Some(function) = pending.pop() {
        for block in reverse_post_order(function) {
            function.for_each_use(block, &mut |value| match *function.op(value) {
                Op::Global(id) if !variables.contains(&id) => variables.push(id),
                Op::Function(id) if !functions.contains(&id) => {
                    functions.push(id);
                    pending.push(&module.functions[id]);
                }
                _ => {}
            });
        }
    }
    variables
}
