//! Plans one kernel's launch, and lists each choice as a guess that the caller may replace.

use super::block;
use super::constants::Constants;
use super::data::{self, Fill};
use super::extents::Extent;
use super::roles::Roles;
use super::scalars::{self, Choice};
use super::site::{FROM_LAUNCH, Site};
use super::sizes::{self, Candidate, Sizer};
use crate::front::{Layout, LayoutKind};
use crate::gpu::Gpu;
use crate::input::arithmetic;
use crate::input::guess::Guesses;
use crate::input::kernel::{Home, Kernel, Origin, Scalar, is_half};
use crate::source::Span;

/// The elements of a buffer whose indices nothing bounds, and the bytes of such dynamic shared memory.
const LOOSE_LENGTH: u64 = 1 << 20;
const LOOSE_SHARED: u32 = 16 << 10;
const MAX_BUFFER_BYTES: u64 = 1 << 36;
/// As `cudaMalloc` aligns.
const ALIGNMENT: u64 = 256;

/// Everything that the text of one launch needs.
pub struct Plan {
    /// With its template arguments.
    pub name: String,
    pub kernel: Kernel,
    pub params: Vec<Layout>,
    pub grid: [u32; 3],
    pub block: [u32; 3],
    pub shared: u32,
    pub scalars: Vec<f64>,
    /// One for each buffer.
    pub rooms: Vec<Room>,
    /// One for each column. `None` leaves it zero.
    pub fills: Vec<Option<Fill>>,
    /// The position and the text of each argument that is a texture object.
    pub textures: Vec<(usize, String)>,
}

#[derive(Default)]
pub struct Room {
    /// False for shared and local memory, and for variables that `main` cannot or need not set.
    pub is_supplied: bool,
    /// In elements.
    pub length: u64,
    /// Whether that is only a generous guess.
    pub is_loose: bool,
    /// One for each pointer to it.
    pub copies: u64,
    /// Bytes before the pointer.
    pub lead: u64,
}

pub struct Planner<'p, 'a> {
    pub gpu: &'p Gpu,
    pub guesses: &'p mut Guesses<'a>,
    pub constants: &'p mut Constants,
    pub site: Option<&'p Site<'p>>,
    /// The spans of the names of the variables that `main` can set.
    pub variables: &'p [Span],
    pub textures: Vec<(usize, String)>,
    pub max_threads: Option<u32>,
    /// In instructions, counted by warp.
    pub budget: f64,
}

impl Planner<'_, '_> {
    pub fn plan(mut self, name: String, kernel: Kernel, params: Vec<Layout>) -> Plan {
        let roles = Roles::of(&kernel);
        let block = self.block(&kernel);
        let mut choices = scalars::choose(&kernel, &roles, block);
        for (choice, scalar) in choices.iter_mut().zip(&kernel.scalars) {
            self.replace_scalar(scalar, choice);
        }
        let fixed = choices
            .iter()
            .filter_map(|choice| if let Choice::Fixed(value) = choice.0 { Some(value) } else { None });
        let longest = fixed.fold(0.0, f64::max);
        let columns = roles.columns.iter().enumerate();
        let columns: Vec<_> =
            columns.map(|(id, &usage)| data::plan(&kernel, id, usage, longest, self.guesses)).collect();
        let sizer = Sizer {
            kernel: &kernel,
            roles: &roles,
            gpu: self.gpu,
            site: self.site,
            block,
            given_grid: self.given_sides("grid"),
            scalars: choices.iter().map(|choice| choice.0).collect(),
            columns: columns.iter().map(|column| column.spread).collect(),
            free_grid: sizes::free_grid(&kernel),
        };
        let Candidate { setting, demand, grid_reason, .. } = sizer.settle(self.budget);

        self.guesses.show("grid", "Grid", &sides_text(setting.grid), grid_reason);
        let shared = self.dynamic_shared(&kernel, &demand.extents);
        let scalars: Vec<f64> = setting.scalars.iter().map(|value| value.unwrap_or(1.0)).collect();
        for ((scalar, &value), choice) in kernel.scalars.iter().zip(&scalars).zip(&choices) {
            let is_texture = self.textures.iter().any(|texture| scalar.home == Home::Parameter(texture.0));
            if !is_texture && !self.constants.settle(&scalar.name, value, choice.1) {
                self.guesses.show(&scalar.name, &scalar.name, &value.to_string(), choice.1);
            }
        }
        let rooms = self.rooms(&kernel, &demand.extents);
        let mut fills = Vec::new();
        for (id, column) in columns.iter().enumerate() {
            fills.push(Some(column.fill(&kernel, id, setting.columns[id], self.guesses)));
        }
        let why = "no address depends on it, though a branch may";
        if columns.iter().any(data::Data::is_plain)
            && self.guesses.choose("values", "Other data", &["random", "zeros"], "random", why) == "zeros"
        {
            fills.iter_mut().for_each(|fill| _ = fill.take_if(|fill| fill.repeats));
        }
        Plan {
            name,
            kernel,
            params,
            grid: setting.grid,
            block,
            shared,
            scalars,
            rooms,
            fills,
            textures: self.textures,
        }
    }

    fn given_sides(&mut self, key: &str) -> Option<[u32; 3]> {
        self.guesses.read(key, "one to three whole numbers from 1 up, such as `256` or `16, 16`", parse_sides)
    }

    fn block(&mut self, kernel: &Kernel) -> [u32; 3] {
        let given = self.given_sides("block").map(|sides| sides.map(Some));
        let (block, why) = match given.or(self.site.map(Site::block)).unwrap_or_default() {
            [Some(x), Some(y), Some(z)] => ([x, y, z], FROM_LAUNCH),
            partly => block::choose(kernel, self.gpu, self.max_threads, partly),
        };
        self.guesses.show(
            "block",
            "Block",
            &sides_text(block),
            if given.is_some() { "as it was set" } else { why },
        );
        block
    }

    /// Takes a scalar's value from the caller, from an earlier kernel or from a launch, where one has it.
    fn replace_scalar(&mut self, scalar: &Scalar, choice: &mut (Choice, &'static str)) {
        let bits = (8 * scalar.layout.size as u32).clamp(8, 53);
        let mut whole =
            |least, most| self.guesses.integer(&scalar.name, least, most).map(|value| value as f64);
        let given = match scalar.layout.kind {
            LayoutKind::Bool => whole(0, 1),
            LayoutKind::Integer { signed: true } => whole(-1 << (bits - 1), (1 << (bits - 1)) - 1),
            LayoutKind::Integer { signed: false } if !is_half(&scalar.layout) => whole(0, (1 << bits) - 1),
            _ => self.guesses.real(&scalar.name),
        };
        let written = match (scalar.home, self.site) {
            (Home::Parameter(index), Some(site)) => site.argument(index),
            _ => None,
        };
        // A size of zero is a variable that was still to be read.
        let written = written.filter(|&value| value > 0.0 || matches!(choice.0, Choice::Fixed(_)));
        if let Some(value) = given.or(self.constants.value(&scalar.name)) {
            choice.0 = Choice::Fixed(value);
        } else if let Some(value) = written {
            *choice = (Choice::Fixed(value), FROM_LAUNCH);
        }
    }

    fn dynamic_shared(&mut self, kernel: &Kernel, extents: &[Extent]) -> u32 {
        let Some(id) = kernel.buffers.iter().position(|buffer| buffer.origin == Origin::DynamicShared) else {
            return 0;
        };
        let end = (extents[id].end as u32).min(self.gpu.limits.shared_opt_in);
        let (usual, why) = match extents[id].is_unbounded {
            true => (
                end.max(LOOSE_SHARED.min(self.gpu.limits.shared / 2)),
                "generous, as nothing bounds its indices",
            ),
            false => (end, "as much as the kernel's indices reach"),
        };
        self.guesses.show("shared", "Dynamic shared memory, in bytes", &usual.to_string(), why);
        self.guesses.integer("shared", 0, i32::MAX.into()).map_or(usual, |bytes| bytes as u32)
    }

    fn rooms(&mut self, kernel: &Kernel, extents: &[Extent]) -> Vec<Room> {
        let mut rooms: Vec<Room> = Vec::new();
        for (id, (buffer, extent)) in kernel.buffers.iter().zip(extents).enumerate() {
            let (stride, is_read) =
                (buffer.stride(), kernel.accesses().any(|each| each.buffer == id && !each.writes));
            let mut room = Room { length: buffer.size.unwrap_or(0) / stride, copies: 1, ..Room::default() };
            room.is_supplied = match buffer.origin {
                Origin::Pointer(Home::Memory(parent, _)) => {
                    room.copies = (rooms[parent].length * rooms[parent].copies).clamp(1, LOOSE_LENGTH / 64);
                    rooms[parent].is_supplied
                }
                Origin::Pointer(_) | Origin::Value(_) => true,
                Origin::Variable(span) => {
                    is_read && self.variables.contains(&span) && !self.constants.has(&buffer.name)
                }
                _ => false,
            };
            if buffer.size.is_none() && room.is_supplied {
                let is_touched = kernel.accesses().any(|access| access.buffer == id);
                self.size_room(
                    &buffer.name,
                    stride,
                    Extent { is_unbounded: extent.is_unbounded || !is_touched, ..*extent },
                    &mut room,
                );
            }
            rooms.push(room);
        }
        rooms
    }

    fn size_room(&mut self, name: &str, stride: u64, extent: Extent, room: &mut Room) {
        let most = (MAX_BUFFER_BYTES / stride / room.copies).max(1);
        let needed = (extent.end as u64).div_ceil(stride).max(1);
        let (usual, why) = match extent.is_unbounded {
            true => (needed.max(LOOSE_LENGTH / room.copies), "generous, as nothing bounds its indices"),
            false if room.copies > 1 => {
                (needed.next_multiple_of(ALIGNMENT), "for each pointer, as far as the kernel's indices reach")
            }
            false => (needed, "as far as the kernel's guarded indices reach"),
        };
        let key = format!("{name}.length");
        let given = self.guesses.integer(&key, 1, most as i64);
        room.length = given.map_or(usual.min(most), |length| length as u64);
        room.is_loose = extent.is_unbounded && given.is_none();
        self.guesses.show(&key, &format!("Length of {name}"), &room.length.to_string(), why);

        let key = format!("{name}.lead");
        let given = self.guesses.integer(&key, 0, i32::MAX.into());
        room.lead = given.map_or((extent.lead as u64).next_multiple_of(ALIGNMENT), |bytes| bytes as u64);
        if extent.lead > 0.0 || given.is_some() {
            let why = "the kernel reaches before the pointer, so that must point into a larger array";
            self.guesses.show(&key, &format!("Bytes before {name}"), &room.lead.to_string(), why);
        }
    }
}

/// Such as `256`, `16, 16`, `16x16` or `dim3(32, 8)`.
fn parse_sides(text: &str) -> Option<[u32; 3]> {
    let list = text.strip_prefix("dim3").unwrap_or(text).trim().trim_matches(['(', ')', '[', ']', '{', '}']);
    let parts: Vec<&str> = match list.contains([',', 'x', 'X', '×']) && !list.starts_with("0x") {
        true => list.split([',', 'x', 'X', '×']).collect(),
        false if arithmetic::integer(list).is_some() => vec![list],
        false => list.split_whitespace().collect(),
    };
    let mut sides = [1; 3];
    for (index, part) in parts.iter().enumerate() {
        *sides.get_mut(index)? = u32::try_from(arithmetic::integer(part)?).ok().filter(|&side| side > 0)?;
    }
    (!parts.is_empty()).then_some(sides)
}

pub fn sides_text(sides: [u32; 3]) -> String {
    match sides {
        [x, 1, 1] => x.to_string(),
        [x, y, 1] => format!("{x}, {y}"),
        [x, y, z] => format!("{x}, {y}, {z}"),
    }
}
