//! Reports, traces and pictures.

use warplens::access::{AccessOp, Space};
use warplens::report::{LooseRequest, Picture, TraceQuery, Verdict, draw_request};
use warplens::{Analysis, Options};

const REVERSE: &str = include_str!("../hardware/programs/lessons/reverse_shared_forward.cu");

fn analysis(source: &str, gpu: &str) -> Analysis {
    Analysis::new(source, &Options { gpu: Some(gpu.into()), ..Options::default() }, &mut |_| {}).unwrap()
}

fn draw(gpu: &str, space: Space, address: impl Fn(u64) -> Option<u64>) -> Picture {
    let (gpu, addresses) = (Some(gpu.into()), (0..32).map(address).collect());
    draw_request(&LooseRequest {
        gpu,
        cache: None,
        banks: None,
        space,
        op: AccessOp::Load,
        width: 4,
        addresses,
    })
    .unwrap()
}

#[test]
fn a_picture_names_its_pattern() {
    let pattern = |address: fn(u64) -> Option<u64>| draw("h100", Space::Global, address).pattern;
    assert_eq!(pattern(|lane| Some(4 * lane)), "Lanes are neighbours, in order.");
    assert_eq!(
        pattern(|lane| Some(4 * lane + 12)),
        "Lanes are neighbours, in order, but start 12 B past a 32 B boundary."
    );
    assert_eq!(pattern(|lane| Some(124 - 4 * lane)), "Lanes run backwards.");
    assert_eq!(pattern(|lane| (lane < 20).then_some(12 * lane)), "Lanes are 12 B apart; 12 are idle.");
    assert_eq!(pattern(|_| Some(64)), "All lanes read one address.");
    assert_eq!(
        pattern(|lane| Some(lane / 16 * 512 + lane % 16 * 4)),
        "Lanes are neighbours, in 2 runs of 16 that start 512 B apart."
    );
    assert_eq!(pattern(|lane| Some(lane * 5 % 32 * 4)), "Lanes cover one stretch, out of order.");
}

#[test]
fn a_picture_shows_its_arithmetic_and_its_waste() {
    let picture = draw("h100", Space::Global, |lane| Some(32 * lane + 8));
    assert_eq!(
        picture.arithmetic,
        "32 lanes × 4 B = 128 B wanted; 32 sectors × 32 B = 1,024 B moved; 12.5% used."
    );
    assert!(picture.transactions.iter().all(|transfer| transfer.used == [[8, 12]]));

    let picture = draw("h100", Space::Shared, |lane| Some(8 * lane));
    assert_eq!(picture.arithmetic, "32 lanes × 4 B = 128 B wanted; 2 wavefronts, where 1 would do.");
    assert!(picture.transactions.iter().all(|wavefront| wavefront.words.len() == 16));
}

#[test]
fn a_trace_follows_values_from_input_through_the_tile_to_output() {
    let analysis = analysis(REVERSE, "g80");
    let traced = analysis.trace(TraceQuery { launch: 0, block: 1, iteration: 0 }).unwrap();
    let first_lane = |access: u32| {
        let request = traced.trace.columns.access.iter().position(|&each| each == access).unwrap();
        let target = traced.picture(request, &analysis.gpu()).unwrap().lanes.remove(0).target.unwrap();
        (target.label, target.value.unwrap())
    };
    let input = |index: u32| f64::from(index * 7 % 1009);
    assert_eq!(first_lane(0), ("in[256]".into(), input(256)));
    assert_eq!(first_lane(1), ("tile[255]".into(), input(256)));
    assert_eq!(first_lane(2), ("tile[0]".into(), input(511)));
    assert_eq!(first_lane(3), ("out[15872]".into(), input(511)));
}

#[test]
fn a_trace_sees_the_memory_that_its_launch_found() {
    let source = "__global__ void bump(int* data, int n) { if (threadIdx.x < n) data[threadIdx.x] += 1; }
        int main() { int* d; cudaMalloc(&d, 128); for (int n = 32; n > 8; n -= 8) bump<<<1, 32>>>(d, n); }";
    let analysis = analysis(source, "h100");
    for launch in 0..3 {
        let traced = analysis.trace(TraceQuery { launch, block: 0, iteration: 0 }).unwrap();
        assert_eq!(traced.trace.columns.value[0], launch as f64);
    }
    assert!(analysis.trace(TraceQuery { launch: 0, block: 1, iteration: 0 }).is_err());
}

#[test]
fn each_access_carries_its_verdict_on_every_generation() {
    let analysis = analysis(include_str!("../hardware/programs/lessons/reverse_global.cu"), "h100");
    let store = &analysis.report().launches[0].accesses[1];
    let on = |id: &str| {
        store
            .generations
            .iter()
            .find(|row| row.gpu == id)
            .map(|row| (row.transactions, row.verdict, row.exact))
    };
    assert_eq!(on("g80"), Some((16_384, Verdict::Bad, true)));
    assert_eq!(on("gt200"), Some((1024, Verdict::Ideal, true)));
    assert_eq!(on("h100"), Some((2048, Verdict::Ideal, true)));
}

#[test]
fn a_barrier_under_a_condition_is_a_fault_but_one_after_a_return_is_not() {
    let code = |body: &str| {
        let source = format!(
            "__global__ void k(int* a) {{ a[threadIdx.x] = 1; {body} }}
            int main() {{ int* a; cudaMalloc(&a, 1024); k<<<1, 256>>>(a); }}"
        );
        analysis(&source, "h100").report().diagnostics[0].code.clone()
    };
    assert_eq!(code("if (threadIdx.x < 100) __syncthreads();"), "divergent-barrier");
    assert_eq!(code("if (threadIdx.x >= 100) return; __syncthreads();"), "partial-barrier");
}
