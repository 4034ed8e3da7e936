//! Writes the `main` that makes up each kernel's arguments and launches it.

use std::fmt::Write;

use super::plan::Plan;
use crate::front::Layout;
use crate::input::kernel::{Home, Origin, is_half};

const HELPERS: &str = include_str!("made_up.h");
/// Data that no address depends on repeats after this many elements, for up to so many bytes.
const PERIOD: u64 = 509;
const MAX_REPEATED: u64 = 4 << 20;
/// Where a buffer's length is only a generous guess, indices are made up for this many elements.
const MAX_LOOSE_FILL: u64 = 1 << 13;

/// The text to append to the user's. `body` holds the first statements of `main`.
pub fn program(plans: &[Plan], mut body: String, seed: u32) -> String {
    for plan in plans {
        let lines = Writer::new(plan).lines();
        let _ = writeln!(body, "    {{\n        {}\n    }}", lines.join("\n        "));
    }
    format!("\n\n{}\nint main() {{\n{body}    cudaDeviceSynchronize();\n}}\n", helpers(&body, seed))
}

/// Those paragraphs of the helpers that a text calls, or that they do.
fn helpers(body: &str, seed: u32) -> String {
    let (head, rest) = HELPERS.split_at(HELPERS.find("char*").unwrap_or(0));
    let (mut kept, mut callers) = (String::new(), body.to_owned());
    for paragraph in rest.trim_end().trim_end_matches('}').trim_end().rsplit("\n\n") {
        let before_call = paragraph.split('(').next().unwrap_or("");
        let name = before_call.rsplit(' ').next().unwrap_or("");
        if [format!("{name}("), format!("{name}<")].iter().any(|call| callers.contains(call)) {
            callers += paragraph;
            kept = format!("{paragraph}\n\n{kept}");
        }
    }
    format!(
        "{head}{}\n}}\n",
        kept.trim_end().replace("made_up_seed", &format!("{}u", seed.wrapping_mul(7919) | 1))
    )
}

struct Writer<'a> {
    plan: &'a Plan,
    /// The variable that holds each buffer's address. Empty for one that the launch does not supply.
    variables: Vec<String>,
    lines: Vec<String>,
}

impl<'a> Writer<'a> {
    fn new(plan: &'a Plan) -> Self {
        Self { plan, variables: Vec::new(), lines: Vec::new() }
    }

    fn lines(mut self) -> Vec<String> {
        let plan = self.plan;
        (0..plan.kernel.buffers.len()).for_each(|id| self.declare(id));
        (0..plan.kernel.buffers.len()).for_each(|id| self.fill(id));
        (0..plan.kernel.buffers.len()).for_each(|id| self.link(id));
        let mut arguments = vec![String::new(); plan.params.len()];
        for (scalar, value) in plan.kernel.scalars.iter().zip(&plan.scalars) {
            match scalar.home {
                Home::Parameter(index) => arguments[index] = literal(&scalar.layout, *value),
                Home::Memory(buffer, _) if self.variables[buffer].is_empty() => {}
                Home::Memory(buffer, offset) => {
                    let (to, value) = (&self.variables[buffer], literal(&scalar.layout, *value));
                    self.lines
                        .push(format!("made_up::put((void*){to}, {offset}, {value}); // {}", scalar.name));
                }
            }
        }
        for (buffer, variable) in plan.kernel.buffers.iter().zip(&self.variables) {
            match buffer.origin {
                Origin::Pointer(Home::Parameter(index)) => arguments[index] = variable.clone(),
                Origin::Value(index) => arguments[index] = format!("*{variable}"),
                _ => {}
            }
        }
        for (index, texture) in &plan.textures {
            arguments[*index].clone_from(texture);
        }
        let (name, grid, block) = (&plan.name, shape(plan.grid), shape(plan.block));
        let shared = if plan.shared > 0 { format!(", {}", plan.shared) } else { String::new() };
        if plan.shared > 48 << 10 {
            self.lines.push(format!(
                "cudaFuncSetAttribute({name}, cudaFuncAttributeMaxDynamicSharedMemorySize{shared});"
            ));
        }
        self.lines.push(format!("{name}<<<{grid}, {block}{shared}>>>({});", arguments.join(", ")));
        self.lines
    }

    fn declare(&mut self, id: usize) {
        let (plan, buffer) = (self.plan, &self.plan.kernel.buffers[id]);
        let mut variable: String =
            buffer.name.chars().map(|c| if c.is_alphanumeric() { c } else { '_' }).collect();
        let is_variable = matches!(buffer.origin, Origin::Variable(_));
        while self.variables.contains(&variable)
            || plan.name.contains(&variable)
            || is_variable && variable == buffer.name
        {
            variable.push('_');
        }
        let room = &plan.rooms[id];
        let lead = if room.lead > 0 { format!(" + {}", room.lead) } else { String::new() };
        let memory =
            format!("made_up::buffer({} * {}{lead}){lead}", room.length * room.copies, buffer.stride());
        let line = match buffer.origin {
            _ if !room.is_supplied => return self.variables.push(String::new()),
            Origin::Pointer(Home::Parameter(index)) => {
                format!("auto {variable} = ({})({memory});", plan.params[index].spelling)
            }
            Origin::Value(index) => {
                format!("auto {variable} = ({}*)calloc(1, {});", plan.params[index].spelling, buffer.stride())
            }
            Origin::Variable(_) => {
                format!("void* {variable}; cudaGetSymbolAddress(&{variable}, {});", buffer.name)
            }
            _ => format!("char* {variable} = {memory};"),
        };
        self.lines.push(line);
        self.variables.push(variable);
    }

    fn fill(&mut self, id: usize) {
        let (plan, to) = (self.plan, format!("(void*){}", self.variables[id]));
        let (room, stride) = (&plan.rooms[id], plan.kernel.buffers[id].stride());
        let length = room.length * room.copies;
        for repeats in [true, false] {
            let before = self.lines.len();
            let columns = plan
                .kernel
                .columns
                .iter()
                .zip(&plan.fills)
                .filter(|each| each.0.buffer == id && room.is_supplied);
            for (column, fill) in columns.filter_map(|(column, fill)| {
                Some((column, fill.as_ref().filter(|fill| fill.repeats == repeats)?))
            }) {
                let most = if repeats {
                    PERIOD
                } else if room.is_loose {
                    MAX_LOOSE_FILL
                } else {
                    u32::MAX.into()
                };
                let (count, value) = (column.count.unwrap_or(length.min(most)), &column.layout.spelling);
                let rule =
                    if is_half(&column.layout) { format!("float({})", fill.rule) } else { fill.rule.clone() };
                let rule = format!("[](unsigned i, unsigned count) {{ return {rule}; }}");
                self.lines.push(format!(
                    "made_up::fill<{value}>({to}, {}, {}, {count}, {rule});",
                    column.offset, column.stride
                ));
            }
            if repeats && length > PERIOD && self.lines.len() > before {
                self.lines.push(format!(
                    "made_up::repeat({to}, {}, {});",
                    PERIOD * stride,
                    (length * stride).min(MAX_REPEATED)
                ));
            }
        }
    }

    /// Points the pointers in another buffer at this one, each at a copy of its own.
    fn link(&mut self, id: usize) {
        let (plan, buffer) = (self.plan, &self.plan.kernel.buffers[id]);
        let Origin::Pointer(Home::Memory(parent, offset)) = buffer.origin else { return };
        let (room, to, target) = (&plan.rooms[id], &self.variables[parent], &self.variables[id]);
        let (stride, bytes) = (plan.kernel.buffers[parent].stride(), room.length * buffer.stride());
        let rule = format!("[=](unsigned i, unsigned) {{ return {target} + {bytes}ul * i; }}");
        self.lines.extend(room.is_supplied.then(|| match room.copies {
            1 => format!("made_up::put((void*){to}, {offset}, {target});"),
            copies => format!("made_up::fill<char*>((void*){to}, {offset}, {stride}, {copies}, {rule});"),
        }));
    }
}

fn literal(layout: &Layout, value: f64) -> String {
    match layout.spelling.as_str() {
        "int" => value.to_string(),
        spelling if is_half(layout) => format!("({spelling})(float){value}"),
        spelling => format!("({spelling}){value}"),
    }
}

fn shape(sides: [u32; 3]) -> String {
    match sides {
        [x, 1, 1] => x.to_string(),
        _ => format!("dim3({})", super::plan::sides_text(sides)),
    }
}
