//! Reads a pasted list of addresses as warps: in the order given, and down its columns.

use serde::Serialize;

use crate::access::WARP;

const MAX_ADDRESSES: usize = 1 << 16;
/// Addresses stay exact JavaScript numbers.
const MAX_ADDRESS: u64 = (1 << 53) - 1;
const WIDTHS: [u32; 5] = [1, 2, 4, 8, 16];
const IDLE: [&str; 7] = ["-", "_", "x", "null", "nil", "none", "idle"];

/// `None` is an idle lane.
type Row = Vec<Option<u64>>;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct AddressList {
    /// The text above the first address.
    pub title: Option<String>,
    /// The bytes that each lane moves: as given, or else the likeliest.
    pub width: u32,
    /// Widths that would fit the addresses too.
    pub other_widths: Vec<u32>,
    /// The first is the list in lane order.
    pub readings: Vec<Reading>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct Reading {
    pub name: String,
    pub explanation: String,
    /// Each has 32 lanes. Null is an idle lane.
    pub warps: Vec<Vec<Option<u64>>>,
}

/// The readings of a list, or a sentence that says what is wrong with it.
pub fn read_addresses(text: &str, width: Option<u32>) -> Result<AddressList, String> {
    let (title, rows) = read_rows(text)?;
    let lanes = rows.concat();
    let (width, other_widths) = choose_width(&lanes, width)?;
    let in_order = Reading {
        name: "In the order given".into(),
        explanation: "The list is read in lane order: the first address is thread 0's, the next thread 1's, \
                      and so on, 32 to a warp."
            .into(),
        warps: into_warps(&lanes),
    };
    let readings = std::iter::once(in_order).chain(by_column(rows)).collect();
    Ok(AddressList { title, width, other_widths, readings })
}

fn read_rows(text: &str) -> Result<(Option<String>, Vec<Row>), String> {
    let lines: Vec<&str> = text.trim_start_matches('\u{feff}').split(['\n', '\r']).collect();
    let heading = lines.iter().take_while(|line| !holds_addresses(line)).count();
    let title = lines[..heading].iter().map(|line| line.trim()).find(|line| !line.is_empty());
    let notation = Notation::of(&lines[heading..]);
    let (mut rows, mut count) = (Vec::new(), 0);
    for line in &lines[heading..] {
        let row: Row = notation.fields(line).map(|field| notation.read(field)).collect::<Result<_, _>>()?;
        count += row.len();
        if count > MAX_ADDRESSES {
            return Err(format!("The list is past the limit of {MAX_ADDRESSES} addresses."));
        }
        rows.extend((!row.is_empty()).then_some(row));
    }
    if rows.iter().flatten().all(Option::is_none) {
        return Err(
            "There is no address here. Paste numbers such as 4096 4100 4104, or 0x1000, 0x1004.".into()
        );
    }
    Ok((title.map(str::to_owned), rows))
}

fn holds_addresses(line: &str) -> bool {
    let notation = Notation { radix: 16, ..Notation::of(&[line]) };
    let has_digit = notation.fields(line).any(|field| field.contains(|c: char| c.is_ascii_digit()));
    has_digit && notation.fields(line).all(|field| notation.read(field).is_ok())
}

/// How a list writes its numbers.
#[derive(Clone, Copy)]
struct Notation {
    radix: u32,
    /// Commas group thousands, rather than part one address from the next.
    grouped: bool,
}

impl Notation {
    fn of(lines: &[&str]) -> Self {
        let spaced = Self { radix: 10, grouped: true };
        let fields = || lines.iter().flat_map(|line| spaced.fields(line));
        let leading = |field: &str| {
            let (first, rest) = field.split_once(',')?;
            first.parse::<u16>().ok().filter(|_| rest.split(',').all(|group| group.len() == 3))
        };
        let first = fields().next().and_then(leading).filter(|first| (1..1000).contains(first));
        let grouped =
            first.is_some() && fields().count() > 1 && fields().all(|field| leading(field) == first);
        let decimal = Self { radix: 10, grouped };
        let is_bare_hex = |field: &str| {
            field.bytes().all(|byte| byte.is_ascii_hexdigit())
                && !field.bytes().all(|byte| byte.is_ascii_digit())
        };
        let hex = lines.iter().flat_map(|line| decimal.fields(line)).any(is_bare_hex);
        Self { radix: if hex { 16 } else { 10 }, grouped }
    }

    /// A line's addresses, less a label such as `thread 3:`, brackets, and dots that stand for more.
    fn fields(self, line: &str) -> impl Iterator<Item = &str> {
        let line = line.split("//").next().unwrap_or(line);
        let prefixed = |field: &str| field.starts_with("0x") || field.starts_with("0X");
        let labelled =
            line.contains("0x") && line.contains(|c: char| c.is_alphabetic() && c > 'f' && c != 'x');
        let values = if labelled { line } else { line.rsplit([':', '=', '>']).next().unwrap_or(line) };
        let parts =
            move |c: char| c.is_whitespace() || ";|[](){}\"':=…".contains(c) || c == ',' && !self.grouped;
        let fields = values.split(parts).map(|field| field.trim_matches(['.', ',']));
        fields.filter(move |field| !field.is_empty() && (!labelled || prefixed(field) || is_idle(field)))
    }

    fn read(self, field: &str) -> Result<Option<u64>, String> {
        if is_idle(field) {
            return Ok(None);
        }
        let lower = field.to_ascii_lowercase().replace(',', "");
        let (digits, radix) = match lower.strip_prefix("0x").or(lower.strip_suffix('h')) {
            Some(digits) => (digits, 16),
            None => (lower.as_str(), self.radix),
        };
        match u64::from_str_radix(digits, radix) {
            Ok(address) if address <= MAX_ADDRESS => Ok(Some(address)),
            Ok(_) => Err(format!("`{field}` is too large for an address.")),
            Err(_) => {
                Err(format!("`{field}` is not an address. Write whole numbers, and `-` for an idle lane."))
            }
        }
    }
}

fn is_idle(field: &str) -> bool {
    IDLE.iter().any(|word| word.eq_ignore_ascii_case(field))
}

fn choose_width(lanes: &[Option<u64>], given: Option<u32>) -> Result<(u32, Vec<u32>), String> {
    let addresses = || lanes.iter().flatten().copied();
    let misfit = |width: u32| addresses().find(|address| !address.is_multiple_of(width.into()));
    let mut fitting: Vec<u32> = WIDTHS.into_iter().filter(|&width| misfit(width).is_none()).collect();
    let width = match given {
        Some(width) if !WIDTHS.contains(&width) => {
            return Err(format!("A lane moves 1, 2, 4, 8 or 16 bytes, not {width}."));
        }
        Some(width) => match misfit(width) {
            Some(address) => {
                return Err(format!(
                    "{address} is not a multiple of {width}, so no word of {width} bytes starts there. \
                     The list must hold byte addresses, not indices."
                ));
            }
            None => width,
        },
        None => {
            let gaps = addresses().zip(addresses().skip(1)).map(|(a, b)| a.abs_diff(b));
            let closest = gaps.filter(|&gap| gap > 0).min();
            let dense = fitting.iter().find(|&&width| Some(width.into()) == closest);
            *dense.or(fitting.iter().rfind(|&&width| width <= 4)).unwrap_or(&1)
        }
    };
    fitting.retain(|&other| other != width);
    Ok((width, fitting))
}

fn into_warps(lanes: &[Option<u64>]) -> Vec<Row> {
    lanes.chunks(WARP).map(|warp| (0..WARP).map(|lane| *warp.get(lane)?).collect()).collect()
}

/// The reading in which the list is a matrix, and neighbouring threads go down its columns.
fn by_column(mut rows: Vec<Row>) -> Option<Reading> {
    let mut explanation = "If the list was printed row by row and threadIdx.x chooses the row, a warp goes \
                           down a column instead."
        .to_owned();
    if rows.len() == 1 || rows.iter().all(|row| row.len() == 1) {
        let lanes = rows.concat();
        let side = lanes.len().isqrt();
        if side < 8 || side * side != lanes.len() {
            return None;
        }
        rows = lanes.chunks(side).map(<[_]>::to_vec).collect();
        explanation += &format!(" The list is taken as {side} rows of {side}.");
    }
    let columns = rows[0].len();
    if rows[..rows.len() - 1].iter().any(|row| row.len() != columns) || rows[rows.len() - 1].len() > columns {
        return None;
    }
    if let Some(pitch) = pitch(&rows).filter(|_| rows.len() < WARP && columns * WARP <= MAX_ADDRESSES) {
        explanation +=
            &format!(" The rows are {pitch} B apart, and are continued at that pitch to fill a warp.");
        let shifted = |row: u64| {
            let shift = |lane: &Option<u64>| Some((*lane)? + row * pitch).filter(|&at| at <= MAX_ADDRESS);
            rows[0].iter().map(shift).collect()
        };
        rows = (0..WARP as u64).map(shifted).collect();
    }
    let column = |column: usize| rows.iter().map(|row| *row.get(column)?).collect::<Row>();
    let lanes: Row = (0..columns).flat_map(column).collect();
    Some(Reading { name: "By column".into(), explanation, warps: into_warps(&lanes) })
}

/// The distance from each row to the next, where that is the same everywhere.
fn pitch(rows: &[Row]) -> Option<u64> {
    let mut gaps = rows.windows(2).flat_map(|pair| pair[0].iter().zip(&pair[1]));
    let gap = |(above, below): (&Option<u64>, &Option<u64>)| (*below)?.checked_sub((*above)?);
    let first = gap(gaps.next()?).filter(|&gap| gap > 0)?;
    gaps.all(|pair| gap(pair) == Some(first)).then_some(first)
}
