//! Lays one request out for drawing.

use serde::Deserialize;

use super::sentences::{arithmetic, pattern};
use super::{Lane, Picture, Target, Transfer, Verdict, Word};
use crate::access::{AccessOp, Request, Space, WARP, lanes_of};
use crate::coalescer::{self, Transaction};
use crate::eval::memory::{Window, offset_of};
use crate::gpu::{BankMode, CacheMode, Gpu};
use crate::sort;

/// A request that comes from no program.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct LooseRequest {
    #[serde(default)]
    pub gpu: Option<String>,
    #[serde(default)]
    pub cache: Option<CacheMode>,
    #[serde(default)]
    pub banks: Option<BankMode>,
    pub space: Space,
    pub op: AccessOp,
    pub width: u32,
    /// One byte address for each lane, at most 32. Null is an idle lane.
    #[cfg_attr(target_arch = "wasm32", tsify(type = "(number | null)[]"))]
    pub addresses: Vec<Option<u64>>,
}

pub fn draw_request(loose: &LooseRequest) -> Result<Picture, String> {
    let gpu = crate::options::choose_gpu(loose.gpu.as_deref(), loose.cache, loose.banks)?;
    let LooseRequest { space, op, width, .. } = *loose;
    if !width.is_power_of_two() || width > 32 || loose.addresses.len() > WARP {
        return Err("a request has at most 32 lanes, each of 1, 2, 4, 8, 16 or 32 bytes".into());
    }
    let mut request = Request { space, op, width, mask: 0, addresses: [0; WARP] };
    for (lane, address) in
        loose.addresses.iter().enumerate().filter_map(|(lane, address)| Some((lane, (*address)?)))
    {
        if !address.is_multiple_of(width.into()) {
            return Err(format!(
                "lane {lane}'s address, {address}, is not a multiple of {width}, which a GPU refuses"
            ));
        }
        request.mask |= 1 << lane;
        request.addresses[lane] = address;
    }
    let target = |lane: usize, address: f64| Target {
        address,
        array: String::new(),
        offset: request.addresses[lane] as f64,
        element_bytes: width,
        label: request.addresses[lane].to_string(),
        value: None,
        out_of_bounds: false,
    };
    Ok(lay_out(
        &gpu,
        &Subject { request: &request, thread: &|lane| Some([lane as u32, 0, 0]), target: &target },
    ))
}

pub struct Subject<'a> {
    pub request: &'a Request,
    pub thread: &'a dyn Fn(usize) -> Option<[u32; 3]>,
    /// Describes an active lane, given its place on the picture's axis.
    pub target: &'a dyn Fn(usize, f64) -> Target,
}

/// Draws a program's request, whose addresses may be too large for JavaScript.
pub fn picture(gpu: &Gpu, subject: &Subject) -> Picture {
    let mut request = subject.request.clone();
    if !matches!(request.space, Space::Shared | Space::Local) {
        for (lane, address) in subject.request.lanes() {
            let first =
                subject.request.lanes().position(|(_, other)| Window::of(other) == Window::of(address));
            request.addresses[lane] =
                ((first.unwrap_or(0) as u64 + 1) << 40).wrapping_add_signed(offset_of(address));
        }
    }
    lay_out(gpu, &Subject { request: &request, ..*subject })
}

fn lay_out(gpu: &Gpu, subject: &Subject) -> Picture {
    let request = subject.request;
    let lane = |lane: usize| Lane {
        thread: (subject.thread)(lane),
        target: (request.mask >> lane & 1 == 1)
            .then(|| (subject.target)(lane, place(request, lane, 0) as f64)),
    };
    let (cost, transactions) = (coalescer::cost(gpu, request), coalescer::transactions(gpu, request));
    let unit = coalescer::unit(gpu, request.space);
    Picture {
        gpu: gpu.id.to_owned(),
        space: request.space,
        op: request.op,
        width: request.width,
        lanes: (0..WARP).map(lane).collect(),
        group_lanes: coalescer::group_lanes(gpu, request),
        transactions: transactions.iter().map(|each| transfer(gpu, request, each)).collect(),
        banks: (request.space == Space::Shared).then(|| coalescer::bank_count(gpu)),
        sector_bytes: coalescer::SECTOR_BYTES,
        line_bytes: coalescer::line_bytes(gpu, request.space, request.width),
        unit: unit.to_owned(),
        cost,
        verdict: Verdict::of(&cost),
        pattern: pattern(request, &cost),
        arithmetic: arithmetic(request, &cost, &transactions, unit),
    }
}

/// Where one of a lane's bytes lies on the picture's axis.
fn place(request: &Request, lane: usize, byte: u32) -> u64 {
    let address = request.addresses[lane].wrapping_add(byte.into());
    if request.space == Space::Local { coalescer::local_address(lane, address) } else { address }
}

fn transfer(gpu: &Gpu, request: &Request, transaction: &Transaction) -> Transfer {
    let Transaction { address, bytes, lanes } = *transaction;
    let mut wanted: Vec<(u64, usize)> = lanes_of(lanes)
        .flat_map(|lane| (0..request.width).map(move |byte| (place(request, lane, byte), lane)))
        .collect();
    sort::by(&mut wanted, Ord::cmp);
    let (mut used, mut words) = (Vec::<[u32; 2]>::new(), Vec::<Word>::new());
    for (byte, lane) in wanted {
        if request.space == Space::Shared {
            let word = byte - byte % u64::from(coalescer::bank_bytes(gpu));
            match words.last_mut().filter(|last| last.address == word as f64) {
                Some(last) => last.lanes |= 1 << lane,
                None => words.push(Word {
                    bank: coalescer::bank_of(gpu, word),
                    address: word as f64,
                    lanes: 1 << lane,
                }),
            }
        } else if let Some(offset) = byte.checked_sub(address).filter(|&offset| offset < bytes.into()) {
            match used.last_mut().filter(|last| u64::from(last[1]) >= offset) {
                Some(last) => last[1] = offset as u32 + 1,
                None => used.push([offset as u32, offset as u32 + 1]),
            }
        }
    }
    Transfer { lanes, address: address as f64, bytes, used, words }
}
