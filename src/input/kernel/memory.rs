//! Traces a kernel's addresses to its buffers, and its loads to the inputs that a launch must supply.

use super::reader::Reader;
use super::{Access, Buffer, Column, Factors, Home, Kind, Origin, Poly, Range, Scalar};
use crate::front::{Field, Layout, LayoutKind};
use crate::ir::{GlobalId, Op, Storage, Ty, Value, fold};

/// How many choices between pointers are followed, and how many buffers a kernel may have.
const MAX_CHOICES: u32 = 3;
const MAX_BUFFERS: usize = 256;

/// The 16-bit floats are classes, but hold one number.
pub fn is_half(layout: &Layout) -> bool {
    layout.size == 2 && ["half", "bfloat"].iter().any(|name| layout.spelling.contains(name))
}

fn bytes() -> Layout {
    let kind = LayoutKind::Integer { signed: false };
    Layout { spelling: "unsigned char".into(), is_const: false, size: 1, align: 1, kind }
}

fn without_extents(layout: &Layout) -> &Layout {
    if let LayoutKind::Array(element, _) = &layout.kind { without_extents(element) } else { layout }
}

fn row_length(layout: &Layout) -> Option<u64> {
    let LayoutKind::Array(element, length) = &layout.kind else { return None };
    row_length(element).or(Some(*length))
}

/// The scalar or the pointer that lies at some offset in a type.
struct Leaf {
    /// As it follows a variable's name: `.position.x`.
    path: String,
    offset: u64,
    layout: Layout,
    /// The offset and the length of the array that it is an element of.
    array: Option<(u64, u64)>,
}

fn leaf_at(mut layout: &Layout, wanted: u64) -> Leaf {
    let (mut path, mut offset, mut array) = (String::new(), 0, None);
    loop {
        match &layout.kind {
            LayoutKind::Array(element, length) => {
                let index = (wanted - offset) / element.size.max(1);
                (array, path) = (Some((offset, *length)), format!("{path}[{index}]"));
                (offset, layout) = (offset + index * element.size, element);
            }
            LayoutKind::Record(fields) if !is_half(layout) => {
                let Some(field) = fields.iter().rfind(|field| offset + field.offset <= wanted) else { break };
                (array, path) = (None, format!("{path}.{}", field.name));
                (offset, layout) = (offset + field.offset, &field.layout);
            }
            _ => break,
        }
    }
    Leaf { path, offset, layout: layout.clone(), array }
}

impl Reader<'_> {
    fn base(&mut self, name: &str, origin: Origin, element: &Layout, size: Option<u64>) -> Poly {
        let buffers = &mut self.kernel.buffers;
        let is_unique = matches!(origin, Origin::Table(_) | Origin::Shared | Origin::Local) && size.is_some();
        let found = buffers.iter().position(|buffer| buffer.origin == origin && !is_unique);
        if found.is_none() && buffers.len() >= MAX_BUFFERS {
            return self.unknown();
        }
        let id = found.unwrap_or_else(|| {
            let row = match &element.kind {
                LayoutKind::Array(inner, _) => row_length(inner),
                _ => None,
            };
            let element =
                if element.kind == LayoutKind::Opaque { bytes() } else { without_extents(element).clone() };
            buffers.push(Buffer { name: name.to_owned(), origin, element, size, row });
            buffers.len() - 1
        });
        self.atom(Kind::Base(id), Vec::new())
    }

    fn scalar(&mut self, name: &str, layout: &Layout, home: Home) -> Poly {
        let scalars = &mut self.kernel.scalars;
        let id = scalars.iter().position(|scalar| scalar.home == home).unwrap_or_else(|| {
            scalars.push(Scalar { name: name.to_owned(), layout: layout.clone(), home });
            scalars.len() - 1
        });
        self.atom(Kind::Scalar(id), Vec::new())
    }

    pub fn parameter(&mut self, index: usize, param: &Field) -> Poly {
        let name = if param.name.is_empty() { format!("argument_{}", index + 1) } else { param.name.clone() };
        let layout = &param.layout;
        match &layout.kind {
            LayoutKind::Pointer(element) => {
                self.base(&name, Origin::Pointer(Home::Parameter(index)), element, None)
            }
            LayoutKind::Record(_) | LayoutKind::Opaque => {
                self.base(&name, Origin::Value(index), layout, Some(layout.size))
            }
            _ => self.scalar(&name, layout, Home::Parameter(index)),
        }
    }

    pub fn variable(&mut self, id: GlobalId) -> Poly {
        let global = &self.module.globals[id];
        let layout = self.compiled.layout_of(global.span).cloned().unwrap_or_else(bytes);
        let is_blank =
            global.init.iter().all(|&byte| byte == 0) && global.pointers.is_empty() && !global.constant;
        let origin = match global.storage {
            Storage::Shared => Origin::Shared,
            Storage::DynamicShared => Origin::DynamicShared,
            Storage::Device | Storage::Managed | Storage::Constant if is_blank => {
                Origin::Variable(global.span)
            }
            _ => Origin::Table(initial_range(&global.init, without_extents(&layout))),
        };
        self.base(&global.name, origin, &layout, (origin != Origin::DynamicShared).then_some(global.size))
    }

    pub fn local(&mut self, size: u64) -> Poly {
        self.base("", Origin::Local, &bytes(), Some(size))
    }

    /// Each buffer that an address may lie in, with its offset there.
    fn targets(&self, address: &Poly, choices: u32, found: &mut Vec<(usize, Poly)>) {
        for atom in address
            .terms()
            .iter()
            .filter(|term| term.coefficient == 1.0)
            .filter_map(|term| term.factors.single())
        {
            let rest = || address.clone().plus(&Poly::atom(atom), -1.0);
            match self.kernel.kind(atom) {
                Kind::Base(buffer) => found.push((buffer, rest())),
                Kind::Either | Kind::Carried(_) if choices < MAX_CHOICES => {
                    for input in self.kernel.inputs(atom).iter().take(4) {
                        self.targets(&rest().plus(input, 1.0), choices + 1, found);
                    }
                }
                _ => {}
            }
        }
    }

    fn targets_of(&mut self, pointer: Value) -> Vec<(usize, Poly)> {
        let (address, mut found) = (self.poly(pointer), Vec::new());
        self.targets(&address, 0, &mut found);
        // A pointer that moves in uneven steps may go anywhere.
        let wanders = |kind| matches!(kind, Kind::Carried(_));
        let is_traced = |atom| matches!(self.kernel.kind(atom), Kind::Base(_));
        if !address.atoms().any(is_traced) && address.atoms().any(|atom| wanders(self.kernel.kind(atom))) {
            let anywhere = self.atom(Kind::Other(Range::NATURAL), Vec::new());
            found.iter_mut().for_each(|target| target.1 = target.1.clone().plus(&anywhere, 1.0));
        }
        if found.is_empty() {
            // Such as a texture. What the address is made of still matters.
            let elsewhere = self.base("", Origin::Table(Range::ANY), &bytes(), None);
            self.targets(&elsewhere.plus(&address, 1.0), MAX_CHOICES, &mut found);
        }
        found
    }

    pub fn add_accesses(&mut self, value: Value, accesses: &mut Vec<Access>) {
        // Reading a value lists what the launch must supply for it.
        if let Op::Load { .. } | Op::Extract(..) = self.op(value) {
            self.poly(value);
        }
        let size = |value: Value| self.function.insts[value].ty.size();
        let made = match *self.op(value) {
            Op::Load { ptr, count, .. } => vec![(ptr, size(value) * u32::from(count), None)],
            Op::Store { ptr, ref values, .. } => {
                vec![(ptr, size(values[0]) * values.len() as u32, Some(values[0]))]
            }
            Op::Atomic { ptr, value: operand, .. } => vec![(ptr, size(operand), Some(value))],
            Op::Copy { to, from, ref shape, .. } => {
                vec![(from, shape.size as u32, None), (to, shape.size as u32, Some(value))]
            }
            Op::Zero { to, ref shape, .. } => vec![(to, shape.size as u32, Some(value))],
            _ => return,
        };

        for (pointer, width, stored) in made {
            for (buffer, offset) in self.targets_of(pointer) {
                self.stored.extend(stored.map(|stored| (buffer, stored)));
                accesses.push(Access { buffer, offset, width, writes: stored.is_some() });
            }
        }
    }

    /// The value in one slot of a load.
    pub fn load(&mut self, pointer: Value, slot: u8, ty: Ty) -> Poly {
        let targets = self.targets_of(pointer);
        let mut values: Vec<Poly> = targets
            .into_iter()
            .map(|(buffer, offset)| {
                self.load_from(buffer, offset.offset(f64::from(u32::from(slot) * ty.size())), ty)
            })
            .collect();
        match values.len() {
            0 => self.unknown(),
            1 => values.remove(0),
            _ => self.atom(Kind::Either, values),
        }
    }

    fn load_from(&mut self, id: usize, offset: Poly, ty: Ty) -> Poly {
        let buffer = &self.kernel.buffers[id];
        match buffer.origin {
            Origin::Shared | Origin::DynamicShared | Origin::Local => {
                return self.atom(Kind::Stored(id), Vec::new());
            }
            Origin::Table(range) => return self.atom(Kind::Other(range), vec![offset]),
            _ => {}
        }
        let (stride, at) = (buffer.stride(), offset.coefficient(Factors::ONE) as i64);
        let (element, leaf) =
            (at.div_euclid(stride as i64), leaf_at(&buffer.element, at.rem_euclid(stride as i64) as u64));
        let is_single = buffer.size == Some(stride);
        let is_fixed = offset.as_constant().is_some() && element >= 0;
        let name = format!("{}{}", buffer.name, leaf.path);
        match &leaf.layout.kind {
            LayoutKind::Pointer(target) => {
                let name = if leaf.path.is_empty() && !is_single { format!("{name}[]") } else { name };
                self.base(&name, Origin::Pointer(Home::Memory(id, leaf.offset)), target, None)
            }
            kind if is_fixed
                && (is_single || matches!(kind, LayoutKind::Integer { .. }) && ty.size() >= 4) =>
            {
                let index = if is_single { String::new() } else { format!("[{element}]") };
                let name = format!("{}{index}{}", buffer.name, leaf.path);
                self.scalar(&name, &leaf.layout, Home::Memory(id, element as u64 * stride + leaf.offset))
            }
            _ => {
                let mut column = Column {
                    name,
                    buffer: id,
                    offset: leaf.offset,
                    stride,
                    count: None,
                    layout: leaf.layout,
                };
                if let Some((start, length)) = leaf.array.filter(|_| is_single) {
                    column.name.truncate(column.name.rfind('[').unwrap_or(0));
                    (column.offset, column.stride, column.count) = (start, column.layout.size, Some(length));
                }
                let columns = &mut self.kernel.columns;
                let same =
                    columns.iter().position(|other| (other.buffer, other.offset) == (id, column.offset));
                let index = same.unwrap_or(columns.len());
                columns.extend(same.is_none().then_some(column));
                self.atom(Kind::Loaded(index), vec![offset])
            }
        }
    }

    /// Gives what is read back from shared and local memory its possible values, where those are integers.
    pub fn read_stored(&mut self) {
        let mut values = vec![Vec::new(); self.kernel.buffers.len()];
        for (buffer, value) in std::mem::take(&mut self.stored) {
            if self.kernel.find(Kind::Stored(buffer)).is_some() {
                let is_integer = !self.function.insts[value].ty.is_float();
                values[buffer].push(if is_integer { self.poly(value) } else { self.unknown() });
            }
        }
        for atom in &mut self.kernel.atoms {
            if let Kind::Stored(buffer) = atom.kind {
                atom.inputs = std::mem::take(&mut values[buffer]);
            }
        }
    }
}

fn initial_range(init: &[u8], element: &Layout) -> Range {
    let value = |bytes: &[u8]| {
        let bits = bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte));
        let spare = 64 - 8 * element.size as u32;
        Range::point(match element.kind {
            LayoutKind::Float => fold::float(if element.size == 4 { Ty::F32 } else { Ty::F64 }, bits),
            LayoutKind::Integer { signed: true } => ((bits << spare) as i64 >> spare) as f64,
            _ => bits as f64,
        })
    };
    if !matches!(element.kind, LayoutKind::Bool | LayoutKind::Integer { .. } | LayoutKind::Float)
        || element.size > 8
    {
        return Range::ANY;
    }
    init.chunks(element.size as usize).map(value).fold(Range::point(0.0), Range::hull)
}
