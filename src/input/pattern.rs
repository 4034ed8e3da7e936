//! Turns an index expression from the pattern lab into a small, complete program.

use std::collections::BTreeMap;
use std::fmt::Write;

use serde::{Deserialize, Serialize};

use super::arithmetic::{Formula, Number};
use crate::access::{AccessOp, Space, WARP};

const MAX_THREADS: u64 = 1024;
const MAX_SHARED_BYTES: i64 = 48 << 10;
/// Enough blocks to show how a pattern that uses `blockIdx` shifts from one to the next.
const BLOCKS: u32 = 4;

/// Element types, with their sizes.
#[rustfmt::skip]
const ELEMENTS: [(&str, i64); 22] = [
    ("char", 1), ("unsigned char", 1), ("short", 2), ("half", 2), ("uchar2", 2), ("uchar3", 3), ("int", 4),
    ("unsigned", 4), ("float", 4), ("half2", 4), ("char4", 4), ("uchar4", 4), ("double", 8), ("long long", 8),
    ("float2", 8), ("int2", 8), ("float3", 12), ("int3", 12), ("float4", 16), ("int4", 16), ("double2", 16),
    ("double3", 24),
];

/// Names that a pattern may use without declaring them. Each may use those above it.
const SHORTHANDS: [(&str, &str); 8] = [
    ("tx", "threadIdx.x"),
    ("ty", "threadIdx.y"),
    ("tid", "threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z)"),
    ("lane", "tid % warpSize"),
    ("warp", "tid / warpSize"),
    ("i", "blockIdx.x * blockDim.x + threadIdx.x"),
    ("x", "blockIdx.x * blockDim.x + threadIdx.x"),
    ("y", "blockIdx.y * blockDim.y + threadIdx.y"),
];

/// Names that the program uses itself, and keywords that could be taken for constants.
const RESERVED: &str = "data out tile keep pattern main slot LENGTH threadIdx blockIdx blockDim gridDim \
    int unsigned char short long float double half bool if else for do while const auto new sizeof void";

/// One access, as the pattern lab describes it.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(hashmap_as_object))]
pub struct Pattern {
    /// The element that a thread touches, such as `i * stride + offset`.
    pub index: String,
    /// Which threads take part. Empty for all of them.
    #[serde(default)]
    pub condition: String,
    /// A type, such as `float` or `float4`.
    pub element: String,
    pub block: [u32; 3],
    /// `global` or `shared`.
    pub space: Space,
    /// `load` or `store`.
    pub op: AccessOp,
    /// The values of named constants. One that is not listed is 1.
    #[serde(default)]
    pub constants: BTreeMap<String, i32>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct PatternProgram {
    /// The pattern is the program's only access of its space and operation.
    pub source: String,
    /// The named constants that the pattern uses, in order of first use.
    pub constants: Vec<String>,
}

/// The program for a pattern, or a sentence that says what is wrong with it.
pub fn pattern_program(pattern: &Pattern) -> Result<PatternProgram, String> {
    let element_size = check_choices(pattern)?;
    let index = Formula::parse(&pattern.index).map_err(|fault| format!("The index {fault}."))?;
    let condition = if pattern.condition.trim().is_empty() { "true" } else { &pattern.condition };
    let condition = Formula::parse(condition).map_err(|fault| format!("The condition {fault}."))?;

    let mut names = Vec::new();
    index.collect_names(&mut names);
    condition.collect_names(&mut names);
    let mut shorthands = Vec::new();
    for (name, text) in SHORTHANDS.into_iter().rev() {
        if names.contains(&name) {
            let formula = Formula::parse(text)?;
            formula.collect_names(&mut names);
            shorthands.insert(0, (name, text, formula));
        }
    }
    let blocks = if names.contains(&"blockIdx.x") { BLOCKS } else { 1 };
    let mut program = Program { pattern, blocks, shorthands, constants: Vec::new() };
    for name in names {
        if program.lookup(name, 0).is_none() {
            program.add_constant(name)?;
        }
    }

    let length = program.length(&index, &condition)?;
    if pattern.space == Space::Shared && length * element_size > MAX_SHARED_BYTES {
        let bytes = length * element_size;
        return Err(format!(
            "The index reaches {bytes} B into shared memory; a block has {MAX_SHARED_BYTES} B."
        ));
    }
    let constants = program.constants.iter().map(|(name, _)| (*name).to_owned()).collect();
    Ok(PatternProgram { source: program.text(length), constants })
}

/// Returns the size of an element.
fn check_choices(pattern: &Pattern) -> Result<i64, String> {
    if !matches!(pattern.space, Space::Global | Space::Shared) || pattern.op == AccessOp::Atomic {
        return Err("A pattern is a load or a store, in global or shared memory.".into());
    }
    let threads = pattern.block.iter().fold(1u64, |threads, &side| threads.saturating_mul(side.into()));
    if !(1..=MAX_THREADS).contains(&threads) {
        return Err(format!("A block holds 1 to {MAX_THREADS} threads, not {threads}."));
    }
    let element = ELEMENTS.iter().find(|(name, _)| *name == pattern.element).ok_or_else(|| {
        let names = ELEMENTS.map(|(name, _)| name).join(", ");
        format!("`{}` is not an element type. Choose from {names}.", pattern.element)
    })?;
    Ok(element.1)
}

struct Program<'a> {
    pattern: &'a Pattern,
    blocks: u32,
    shorthands: Vec<(&'a str, &'a str, Formula<'a>)>,
    constants: Vec<(&'a str, i32)>,
}

impl<'a> Program<'a> {
    fn add_constant(&mut self, name: &'a str) -> Result<(), String> {
        if name.contains('.') {
            return Err(format!("`{name}` is not a member of threadIdx, blockIdx, blockDim or gridDim."));
        }
        if RESERVED.split(' ').any(|word| word == name) {
            return Err(format!("`{name}` cannot name a constant. Choose another name."));
        }
        self.constants.push((name, self.pattern.constants.get(name).copied().unwrap_or(1)));
        Ok(())
    }

    fn threads_per_block(&self) -> u32 {
        self.pattern.block.iter().product()
    }

    /// A name's value in one thread, counted across the grid.
    fn lookup(&self, name: &str, thread: u32) -> Option<Number> {
        let Some((vector, axis)) = name.split_once('.') else {
            if let Some((_, _, formula)) = self.shorthands.iter().find(|shorthand| shorthand.0 == name) {
                return Some(Number::signed(formula.evaluate(&|name| self.lookup(name, thread))?.value));
            }
            let constant = self.constants.iter().chain(&[("warpSize", WARP as i32)]).find(|c| c.0 == name);
            return Some(Number::signed(constant?.1.into()));
        };
        let [width, height, depth] = self.pattern.block;
        let values = match vector {
            "threadIdx" => [thread % width, thread / width % height, thread / (width * height) % depth],
            "blockIdx" => [thread / self.threads_per_block(), 0, 0],
            "blockDim" => self.pattern.block,
            "gridDim" => [self.blocks, 1, 1],
            _ => return None,
        };
        let axis = ["x", "y", "z"].iter().position(|&name| name == axis)?;
        Some(Number { value: values[axis].into(), unsigned: true })
    }

    /// The elements that the array needs.
    fn length(&self, index: &Formula, condition: &Formula) -> Result<i64, String> {
        let mut length = 0;
        for thread in 0..self.blocks * self.threads_per_block() {
            let value = |formula: &Formula, what| match formula.evaluate(&|name| self.lookup(name, thread)) {
                Some(number) => Ok(number.value),
                None => Err(format!("The {what} divides by zero or shifts too far in thread {thread}.")),
            };
            if value(condition, "condition")? == 0 {
                continue;
            }
            let element = value(index, "index")?;
            if element as i32 <= -1 && element <= u32::MAX.into() {
                let element = element as i32;
                return Err(format!(
                    "The index is {element} in thread {thread}. Add an offset or a condition."
                ));
            }
            if !(0..i32::MAX.into()).contains(&element) {
                return Err(format!("The index overflows an int in thread {thread}."));
            }
            length = length.max(element + 1);
        }
        if length == 0 { Err("The condition holds in no thread.".into()) } else { Ok(length) }
    }

    fn text(&self, length: i64) -> String {
        let Pattern { element, block: [x, y, z], .. } = self.pattern;
        let mut text = String::new();
        if element.starts_with("half") {
            text += "#include <cuda_fp16.h>\n\n";
        }
        for (name, value) in &self.constants {
            let _ = writeln!(text, "const int {name} = {value};");
        }
        let _ = writeln!(text, "const int LENGTH = {length};\n");
        let (parameters, arguments) = match (self.pattern.space, self.pattern.op) {
            (Space::Global, AccessOp::Load) => {
                (format!("const {element}* data, {element}* out"), "data, out")
            }
            (Space::Global, _) => (format!("{element}* data"), "data"),
            (_, AccessOp::Load) => (format!("const {element}* data, {element}* out"), "data, out"),
            _ => (format!("const {element}* data, {element}* out, bool keep"), "data, out, false"),
        };
        let _ = writeln!(text, "__global__ void pattern({parameters}) {{");
        for line in self.kernel_body() {
            let _ = writeln!(text, "    {line}");
        }
        text += "}\n\nint main() {\n";
        for (name, length) in [("data", "LENGTH".to_owned()), ("out", self.threads_per_block().to_string())] {
            if arguments.contains(name) {
                let _ = writeln!(text, "    {element}* {name};");
                let _ = writeln!(text, "    cudaMalloc(&{name}, {length} * sizeof({element}));");
            }
        }
        let block = if (*y, *z) == (1, 1) { x.to_string() } else { format!("dim3({x}, {y}, {z})") };
        let _ = writeln!(text, "    pattern<<<{}, {block}>>>({arguments});", self.blocks);
        text + "    cudaDeviceSynchronize();\n}\n"
    }

    fn kernel_body(&self) -> Vec<String> {
        let Pattern { element, index, condition, block, .. } = self.pattern;
        let one_line = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
        let (index, condition) = (one_line(index), one_line(condition));
        let guard = if condition.is_empty() { condition } else { format!("if ({condition}) ") };
        let mut lines: Vec<_> =
            self.shorthands.iter().map(|(name, text, _)| format!("int {name} = {text};")).collect();
        let mut own = "threadIdx.x";
        if block[1..] != [1, 1] {
            own = "tid";
            if !self.shorthands.iter().any(|shorthand| shorthand.0 == own) {
                lines.push(format!("int tid = {};", SHORTHANDS[2].1));
            }
        }
        let (tile, barrier) = (format!("__shared__ {element} tile[LENGTH];"), "__syncthreads();".to_owned());
        let threads = self.threads_per_block();
        lines.extend(match (self.pattern.space, self.pattern.op) {
            (Space::Global, AccessOp::Load) => vec![format!("{guard}out[{own}] = data[{index}];")],
            (Space::Global, _) => vec![format!("{guard}data[{index}] = {{}};")],
            (_, AccessOp::Load) => vec![
                tile,
                format!("for (int slot = {own}; slot < LENGTH; slot += {threads}) tile[slot] = data[slot];"),
                barrier,
                format!("{guard}out[{own}] = tile[{index}];"),
            ],
            _ => vec![
                tile,
                format!("{guard}tile[{index}] = data[0];"),
                barrier,
                format!("if (keep) out[{own}] = tile[{own} % LENGTH]; // or the compiler drops the store"),
            ],
        });
        lines
    }
}
