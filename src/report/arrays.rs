//! Names the memory that a block touches, as its kernel knows it.

use super::ArrayInfo;
use crate::access::{AccessOp, Space};
use crate::eval::memory::{Window, offset_of};
use crate::eval::{Launch, World};
use crate::ir::{Global, GlobalId, Storage};
use crate::measure::Site;
use crate::run::Run;
use crate::source::Sources;

/// An array, and where it starts among a request's addresses.
pub struct Placed {
    pub array: ArrayInfo,
    pub start: u64,
    /// Its extents, where it is declared with several.
    dims: Vec<u64>,
}

impl Placed {
    /// `in[255]`, `tile[3][4]`, `points[7]+4`. Local memory is known only by its place in the frame.
    pub fn label(&self, offset: i64) -> String {
        if self.array.space == Space::Local {
            return format!("{} (frame +{offset})", self.array.name);
        }
        let size = i64::from(self.array.element_bytes.max(1));
        let (mut index, within) = (offset.div_euclid(size), offset.rem_euclid(size));
        let mut subscripts = String::new();
        for &extent in self.dims.iter().skip(1).rev() {
            subscripts = format!("[{}]{subscripts}", index.rem_euclid(extent.max(1) as i64));
            index = index.div_euclid(extent.max(1) as i64);
        }
        let within = if within == 0 { String::new() } else { format!("+{within}") };
        format!("{}[{index}]{subscripts}{within}", self.array.name)
    }
}

pub struct Arrays<'a> {
    pub run: &'a Run,
    pub world: &'a World,
    pub launch: &'a Launch,
    pub shared_layout: &'a [(GlobalId, u32)],
    pub placed: Vec<Placed>,
}

impl Arrays<'_> {
    /// The array that a site reaches at an address.
    pub fn index(&mut self, site: &Site, address: u64) -> u32 {
        let written = base_name(&self.run.sources, site);
        let found = match site.space {
            Space::Shared => self.shared(written, address),
            Space::Local => None,
            _ => self.argument(site, written, address).or_else(|| self.variable(site.space, address)),
        };
        let new = found.unwrap_or_else(|| self.unnamed(site, written, address));
        let same = |old: &Placed| {
            (old.start, old.array.space, &old.array.name) == (new.start, new.array.space, &new.array.name)
        };
        self.placed.iter().position(same).unwrap_or_else(|| {
            self.placed.push(new);
            self.placed.len() - 1
        }) as u32
    }

    fn shared(&self, written: &str, address: u64) -> Option<Placed> {
        let arrays =
            self.shared_layout.iter().map(|&(id, start)| (&self.run.module.globals[id], u64::from(start)));
        let (global, start) =
            arrays.max_by_key(|&(global, start)| (global.name == written, start <= address, start))?;
        let mut placed = of_global(global, Space::Shared, start);
        if global.storage == Storage::DynamicShared {
            placed.array.bytes = self.launch.dynamic_shared.into();
        }
        Some(placed)
    }

    fn argument(&self, site: &Site, written: &str, address: u64) -> Option<Placed> {
        let params = self.run.module.functions[self.launch.kernel].params.iter().zip(&self.launch.args);
        let into_it = params.rev().filter(|(_, start)| Window::of(**start) == Window::of(address));
        let (param, &start) = into_it.max_by_key(|(param, _)| param.name == written)?;
        let mut placed = self.unnamed(site, &param.name, address);
        placed.array.bytes = placed.array.bytes.saturating_add_signed(-offset_of(start));
        let whole_buffer = u64::from(param.pointee_size) * 2 > placed.array.bytes;
        if param.pointee_size >= site.ty.size() && !whole_buffer {
            placed.array.element_bytes = param.pointee_size;
        }
        Some(Placed { start, ..placed })
    }

    fn variable(&self, space: Space, address: u64) -> Option<Placed> {
        let (id, &start) =
            self.world.globals.iter().find(|(_, start)| Window::of(**start) == Window::of(address))?;
        Some(of_global(&self.run.module.globals[id], space, start))
    }

    fn unnamed(&self, site: &Site, name: &str, address: u64) -> Placed {
        let in_window = !matches!(site.space, Space::Shared | Space::Local);
        let (start, bytes) = match in_window {
            true => (Window::of(address).base(), self.world.memory.allocation(address).size),
            false => (0, 0),
        };
        let array = ArrayInfo {
            name: name.to_owned(),
            space: site.space,
            bytes,
            element_bytes: site.width,
            row_bytes: None,
        };
        Placed { array, start, dims: Vec::new() }
    }
}

fn of_global(global: &Global, space: Space, start: u64) -> Placed {
    let row = global.dims.last().filter(|_| global.dims.len() > 1);
    let row_bytes = row.map(|extent| extent * u64::from(global.element_size));
    let array = ArrayInfo {
        name: global.name.clone(),
        space,
        bytes: global.size,
        element_bytes: global.element_size,
        row_bytes,
    };
    Placed { array, start, dims: global.dims.clone() }
}

/// `image.red` for `image.red[3 * p]` or `__ldg(&image.red[p])`; "memory" where an access does not start with a name.
fn base_name<'a>(sources: &'a Sources, site: &Site) -> &'a str {
    let mut text = sources.snippet(site.loc.span);
    if site.space == Space::Texture || site.op == AccessOp::Atomic || text.starts_with("__") {
        text = text.split_once('(').map_or(text, |(_, arguments)| arguments);
    }
    let text = text.trim_start_matches(['*', '&', ' ']);
    let name = text.split(|c: char| !(c.is_alphanumeric() || "_.->".contains(c))).next();
    name.filter(|name| !name.is_empty()).unwrap_or("memory")
}
