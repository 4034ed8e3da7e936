//! The JavaScript interface.

use js_sys::{Float64Array, Reflect, Uint32Array};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use web_sys::DedicatedWorkerGlobalScope;

use crate::gpu::{CARDS, GENERATIONS, Gpu};
use crate::input::{self, AddressList, Pattern, PatternProgram};
use crate::report::{self, Fix, LaunchReport, LooseRequest, Picture, Report, TraceQuery, Traced};
use crate::{Options, Progress};

#[wasm_bindgen(typescript_custom_section)]
const COLUMNS: &str = r#"
/** One entry for each request of a trace; `array`, `offset` and `value` have one for each of its 32 lanes. */
export interface Columns {
    access: Uint32Array;
    warp: Uint32Array;
    iteration: Uint32Array;
    phase: Uint32Array;
    mask: Uint32Array;
    transactions: Uint32Array;
    ideal_transactions: Uint32Array;
    array: Uint32Array;
    offset: Float64Array;
    value: Float64Array;
}"#;

#[wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
}

/// Runs a program and reports on it. A faulty program gives diagnostics; faulty options throw.
#[wasm_bindgen]
pub fn analyze(source: &str, options: Option<Ts<Options>>) -> Result<Ts<Report>, JsError> {
    to_js(&crate::analyze(source, &read_options(options)?).map_err(error)?)
}

/// What an analysis with a run id posts from its worker.
#[derive(Serialize, Tsify)]
pub struct ProgressMessage {
    run: u32,
    /// Of the launch that is running.
    fraction: f64,
    #[tsify(optional)]
    #[serde(skip_serializing_if = "Option::is_none")]
    index: Option<usize>,
    #[tsify(optional)]
    #[serde(skip_serializing_if = "Option::is_none")]
    launch: Option<LaunchReport>,
}

/// A run that is kept, so that its blocks can be traced and its findings fixed afterwards.
#[wasm_bindgen]
pub struct Analysis {
    inner: crate::Analysis,
    traced: Option<Traced>,
}

#[wasm_bindgen]
impl Analysis {
    /// With a `run` id, in a worker, it posts a `ProgressMessage` now and then.
    #[wasm_bindgen(constructor)]
    pub fn new(source: &str, options: Option<Ts<Options>>, run: Option<u32>) -> Result<Analysis, JsError> {
        let worker = run.zip(js_sys::global().dyn_into::<DedicatedWorkerGlobalScope>().ok());
        let mut post = |progress: Progress| {
            let Some((run, worker)) = &worker else { return };
            let (fraction, index, launch) = match progress {
                Progress::Working { fraction, .. } => (fraction, None, None),
                Progress::Launched { index, launch } => (1.0, Some(index), Some(launch.clone())),
            };
            if let Ok(message) = to_js(&ProgressMessage { run: *run, fraction, index, launch }) {
                _ = worker.post_message(&message.js_value());
            }
        };
        let inner = crate::Analysis::new(source, &read_options(options)?, &mut post).map_err(error)?;
        Ok(Self { inner, traced: None })
    }

    /// The report, with findings but no fixes.
    pub fn report(&self) -> Result<Ts<Report>, JsError> {
        to_js(self.inner.report())
    }

    /// Replays one block of one launch.
    #[wasm_bindgen(unchecked_return_type = "Trace & Columns")]
    pub fn trace(&mut self, query: Ts<TraceQuery>) -> Result<JsValue, JsError> {
        let trace = &self.traced.insert(self.inner.trace(query.to_rust()?).map_err(error)?).trace;
        let (object, columns) = (to_js(trace)?.js_value(), &trace.columns);
        let set = |name: &str, array: JsValue| _ = Reflect::set(&object, &name.into(), &array);
        for (name, column) in [
            ("access", &columns.access),
            ("warp", &columns.warp),
            ("iteration", &columns.iteration),
            ("phase", &columns.phase),
            ("mask", &columns.mask),
            ("transactions", &columns.transactions),
            ("ideal_transactions", &columns.ideal_transactions),
            ("array", &columns.array),
        ] {
            set(name, Uint32Array::from(&column[..]).into());
        }
        set("offset", Float64Array::from(&columns.offset[..]).into());
        set("value", Float64Array::from(&columns.value[..]).into());
        Ok(object)
    }

    /// Lays out one request of the latest trace, on the run's GPU or on another.
    pub fn picture(&self, request: usize, gpu: Option<String>) -> Result<Ts<Picture>, JsError> {
        let gpu = gpu.map_or(Ok(self.inner.gpu()), |name| Gpu::find(&name)).map_err(error)?;
        let picture = self.traced.as_ref().and_then(|traced| traced.picture(request, &gpu));
        to_js(&picture.ok_or_else(|| JsError::new("the latest trace has no such request"))?)
    }

    /// Searches for a checked edit that mends one of the report's findings.
    #[wasm_bindgen(unchecked_return_type = "Fix | null")]
    pub fn fix(&self, finding: usize) -> Result<JsValue, JsError> {
        or_null::<Fix>(self.inner.fix(finding))
    }
}

#[derive(Serialize, Tsify)]
pub struct GpuList {
    /// One card for each generation, oldest first.
    generations: Vec<Gpu>,
    /// The other cards that are known by name.
    cards: Vec<Gpu>,
}

#[wasm_bindgen]
pub fn gpus() -> Result<Ts<GpuList>, JsError> {
    to_js(&GpuList { generations: GENERATIONS.to_vec(), cards: CARDS.to_vec() })
}

/// The GPU that an id, a compute capability or a card's name stands for.
#[wasm_bindgen(js_name = findGpu, unchecked_return_type = "Gpu | null")]
pub fn find_gpu(name: &str) -> Result<JsValue, JsError> {
    or_null(Gpu::find(name).ok())
}

/// Lays out a request that comes from no program.
#[wasm_bindgen(js_name = drawRequest)]
pub fn draw_request(request: Ts<LooseRequest>) -> Result<Ts<Picture>, JsError> {
    to_js(&report::draw_request(&request.to_rust()?).map_err(error)?)
}

/// Writes the program that makes a pattern's access.
#[wasm_bindgen(js_name = patternProgram)]
pub fn pattern_program(pattern: Ts<Pattern>) -> Result<Ts<PatternProgram>, JsError> {
    to_js(&input::pattern_program(&pattern.to_rust()?).map_err(error)?)
}

/// Reads a pasted list of addresses.
#[wasm_bindgen(js_name = readAddresses)]
pub fn read_addresses(text: &str, width: Option<u32>) -> Result<Ts<AddressList>, JsError> {
    to_js(&input::read_addresses(text, width).map_err(error)?)
}

fn read_options(options: Option<Ts<Options>>) -> Result<Options, JsError> {
    Ok(options.map(|options| options.to_rust()).transpose()?.unwrap_or_default())
}

/// Gives plain objects and nulls, so that a report is the same as the one that the CLI prints.
fn to_js<T: Tsify + Serialize>(value: &T) -> Result<Ts<T>, JsError> {
    Ok(Ts::new_unchecked(value.serialize(&serde_wasm_bindgen::Serializer::json_compatible())?))
}

fn or_null<T: Tsify + Serialize>(value: Option<T>) -> Result<JsValue, JsError> {
    value.map_or(Ok(JsValue::NULL), |value| Ok(to_js(&value)?.js_value()))
}

fn error(message: String) -> JsError {
    JsError::new(&message)
}
