//! Makes up the values in a kernel's buffers, as rules from an element's index `i` to its value.

use super::roles::Use;
use super::scalars::{LENGTH, Size, Trim};
use super::sizes::Spread;
use crate::front::{Layout, LayoutKind};
use crate::input::guess::{self, Guesses};
use crate::input::kernel::{Kernel, Kind, Poly, RISING_STEP, Range, Relation, Values, is_half};
use crate::input::names::Words;

const ORDERS: [&str; 4] = ["random", "identity", "sorted", "local"];
const MAX_PASTED: usize = 1 << 14;
/// Loops whose lengths are data run for fewer iterations than this.
const COUNTS: f64 = 16.0;

/// How one column is filled.
pub struct Fill {
    /// A C++ expression in `i` and `count`, the number of values.
    pub rule: String,
    /// Whether a short run of the values may be repeated, as no address depends on them.
    pub repeats: bool,
}

/// What has been decided of a column before the sizes are.
pub struct Data {
    usage: Use,
    order: &'static str,
    pasted: Vec<f64>,
    pub spread: Spread,
}

fn is_real(layout: &Layout) -> bool {
    layout.kind == LayoutKind::Float || is_half(layout)
}

/// `longest` is the largest size that the user has fixed, which indices should be able to span.
pub fn plan(kernel: &Kernel, id: usize, usage: Use, longest: f64, guesses: &mut Guesses) -> Data {
    let column = &kernel.columns[id];
    let is_named_offsets =
        Words::of(&column.name).has("ptr rowptr indptr offset start") && !is_real(&column.layout);
    let usage =
        if usage == Use::Index && is_named_offsets && column.count.is_none() { Use::Start } else { usage };
    let within = |low, high| Spread::Fixed(Values::Within(Range::new(low, high)));
    let most = match (column.layout.size, &column.layout.kind) {
        (_, LayoutKind::Bool) => 2.0,
        (1, LayoutKind::Integer { signed }) => {
            if *signed {
                128.0
            } else {
                256.0
            }
        }
        (2, _) => 2048.0,
        _ => f64::from((longest.clamp(LENGTH, 16777216.0) as u32 + 96).next_power_of_two() / 2).max(LENGTH),
    };
    let mut data = Data { usage, order: ORDERS[0], pasted: Vec::new(), spread: within(-1.0, 127.0) };
    data.spread = match usage {
        Use::Data | Use::Flag => return data,
        Use::Count => within(0.0, COUNTS - 1.0),
        Use::Index if column.count.is_some() => within(COUNTS, COUNTS),
        Use::Fraction => within(0.0, 1.0 - 1.0 / LENGTH),
        Use::Start | Use::End => Spread::Fixed(Values::Rising),
        Use::Index | Use::Link => {
            match guesses.integer(&format!("{}.range", column.name), 1, i32::MAX.into()) {
                Some(range) => within(0.0, range as f64 - 1.0),
                None => Spread::Below(Size { trim: Trim::UnderIfLong, ..Size::exact(most, 1024.0) }),
            }
        }
    };
    let orders = data.orders();
    let expected = format!("{}, or up to {MAX_PASTED} numbers", orders.join(", "));
    let read = |text| match orders.iter().find(|&&order| order == text) {
        Some(order) => Some((*order, Vec::new())),
        None => Some(("", numbers(text, &column.layout)?)),
    };
    let key = format!("{}.data", column.name);
    (data.order, data.pasted) = guesses.read(&key, &expected, read).unwrap_or((orders[0], Vec::new()));
    if let Some(range) = data.pasted.iter().map(|&value| Range::point(value)).reduce(Range::hull) {
        data.spread = Spread::Fixed(Values::Within(range));
    }
    data
}

fn numbers(text: &str, layout: &Layout) -> Option<Vec<f64>> {
    let fields =
        text.split(|c: char| c.is_whitespace() || ",;[]{}".contains(c)).filter(|field| !field.is_empty());
    let number = |field: &str| {
        field.parse().ok().or_else(|| guess::real(field)).filter(|value: &f64| value.abs() < 1e15)
    };
    let values: Vec<f64> = fields.map(number).collect::<Option<_>>()?;
    let fits = is_real(layout) || values.iter().all(|value| value.fract() == 0.0);
    (fits && (1..=MAX_PASTED).contains(&values.len())).then_some(values)
}

impl Data {
    fn orders(&self) -> &'static [&'static str] {
        match self.usage {
            Use::Index | Use::Fraction => &ORDERS,
            _ => &ORDERS[..1],
        }
    }

    pub fn is_plain(&self) -> bool {
        self.usage <= Use::Flag
    }

    /// Lists its guesses, now that its `values` are settled.
    pub fn fill(&self, kernel: &Kernel, id: usize, values: Values, guesses: &mut Guesses) -> Fill {
        let name = &kernel.columns[id].name;
        let Range { low, high } = if let Values::Within(range) = values { range } else { Range::ANY };
        let ordered = |range: f64| format!("made_up::{}(i, count, {range})", self.order);
        let (rule, why) = match self.usage {
            Use::Data | Use::Flag => return Fill { rule: noise(kernel, id, self.usage), repeats: true },
            _ if !self.pasted.is_empty() => {
                let list: Vec<String> = self.pasted.iter().map(f64::to_string).collect();
                (
                    format!("made_up::listed<{}>(i, {{{{{}}}}})", list.len(), list.join(", ")),
                    "as pasted, and repeated to its end",
                )
            }
            Use::Index if let Some(stop) = compared_constant(kernel, id, true) => (
                format!("i % 4 ? long({}) : {stop}", ordered(high + 1.0)),
                "addresses depend on it, and every fourth value is the one that ends the kernel's loop",
            ),
            Use::Index if low == high => (low.to_string(), "it holds sizes"),
            Use::Index => (
                ordered(high + 1.0),
                "addresses depend on it: identity is the best case, and random the worst",
            ),
            Use::Fraction => (
                format!("{} / {LENGTH}.0", ordered(LENGTH)),
                "addresses depend on it, so it holds fractions from 0 to 1",
            ),
            Use::Count => {
                (format!("made_up::noise(i) % {COUNTS}"), "it bounds a loop, so it holds small counts")
            }
            Use::Link => {
                let last = compared_constant(kernel, id, false).unwrap_or(0.0);
                (
                    format!("i ? long(made_up::noise(i) % min(i, {high}u)) : {last}"),
                    "the kernel follows it as links, so each leads to an earlier element",
                )
            }
            Use::Start | Use::End => {
                let i = if self.usage == Use::End { "(i + 1)" } else { "i" };
                let rule = format!("{i} ? {RISING_STEP} * {i} + made_up::noise({i}) % {RISING_STEP} : 0");
                (rule, "it holds offsets into other arrays, so it rises, by 8 on average")
            }
        };
        guesses
            .show(&format!("{name}.data"), &format!("Data in {name}"), self.order, why)
            .among(self.orders(), true);
        if matches!(self.usage, Use::Index | Use::Link) && low < high && self.pasted.is_empty() {
            let why = "its values are below this, which keeps what they index in range";
            guesses.show(
                &format!("{name}.range"),
                &format!("Range of {name}"),
                &(high + 1.0).to_string(),
                why,
            );
        }
        Fill { rule, repeats: false }
    }
}

/// Values that no address depends on. They take both sides of the usual tests.
fn noise(kernel: &Kernel, id: usize, usage: Use) -> String {
    let layout = &kernel.columns[id].layout;
    let draw = format!("made_up::noise(i + {})", 1000 * id);
    match compared_constant(kernel, id, false) {
        _ if is_real(layout) => format!("{draw} % 128 / 64.0 - 0.75"),
        _ if layout.kind == LayoutKind::Bool => format!("{draw} % 2"),
        Some(special) => format!("{draw} % 3 ? long({draw} % 4) : {special}"),
        None => format!("{draw} % {}", if usage == Use::Flag { 4 } else { 128 }),
    }
}

/// A constant that the kernel tests a column's values against, as the `-1` that ends a list. With `in_loop`,
/// only a test of a loop's variable counts.
fn compared_constant(kernel: &Kernel, column: usize, in_loop: bool) -> Option<f64> {
    let is_value = |atom| match kernel.kind(atom) {
        Kind::Carried(_) => kernel
            .inputs(atom)
            .iter()
            .filter_map(Poly::as_atom)
            .any(|input| kernel.kind(input) == Kind::Loaded(column)),
        kind => kind == Kind::Loaded(column) && !in_loop,
    };
    kernel.facts().find_map(|fact| {
        let (_, constant) = fact.poly.root().filter(|root| is_value(root.0))?;
        let is_sign_test = constant == 0.0 && fact.poly.terms()[0].coefficient > 0.0;
        if fact.relation == Relation::NotBelow { is_sign_test.then_some(-1.0) } else { Some(constant) }
    })
}
