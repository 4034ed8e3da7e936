//! The C, C++ and CUDA libraries, through programs that use them.
//!
//! Each program in tests/library stands beside its output. For those with no kernel, g++ gives the same.

use std::collections::BTreeMap;

use warplens::access::Space;
use warplens::diagnostic::Severity;
use warplens::front::preprocess::preprocess;
use warplens::options::Options;
use warplens::report::Report;
use warplens::source::Sources;

fn run(source: &str) -> Report {
    warplens::analyze(source, &Options { exact: true, ..Options::default() }).unwrap()
}

fn messages(report: &Report, severity: Severity) -> Vec<&str> {
    let matching = report.diagnostics.iter().filter(|each| each.severity == severity);
    matching.map(|each| each.message.as_str()).collect()
}

#[track_caller]
fn check_output(source: &str, expected: &str) -> Report {
    let report = run(source);
    assert_eq!(messages(&report, Severity::Error), [""; 0]);
    assert_eq!(report.stdout.as_deref(), Some(expected));
    report
}

macro_rules! programs {
    ($($name:ident)*) => {$(
        #[test]
        fn $name() {
            let source = include_str!(concat!("../library/", stringify!($name), ".cu"));
            check_output(source, include_str!(concat!("../library/", stringify!($name), ".out")));
        }
    )*};
}

programs!(c_library containers streams utilities random device_intrinsics textures runtime thrust);

#[track_caller]
fn check_message(body: &str, severity: Severity, part: &str) {
    let report = run(&format!("int main() {{\n{body}\n}}"));
    let found = report.diagnostics.iter().find(|each| each.message.contains(part));
    let found = found.unwrap_or_else(|| panic!("no `{part}` in {:?}", report.diagnostics));
    assert_eq!((found.severity, found.at.line), (severity, 2));
}

#[test]
fn the_programs_own_names_win() {
    let source = "struct float3 { double x; };
        typedef short uint;
        int time = 4;
        int ceil_div(int a, int b) { return 100; }
        int rand() { return 7; }
        #define CHECK(x) puts(#x)
        int main() {
            CHECK(1);
            printf(\"%zu %zu %d %d %d\", sizeof(float3), sizeof(uint), time, ceil_div(5ul, 2), rand());
        }";
    check_output(source, "1\n8 2 4 100 7");
}

#[test]
fn the_programs_own_names_win_over_namespace_std() {
    let source = "using namespace std;
        int left = 1, size = 2;
        struct pair { int only; };
        template <class T> void swap(T& a, T& b) { a = b; }
        template <class T> T max(T a, T b) { return -1; }
        int main() {
            pair p = {3};
            swap(left, size);
            cout << left << size << p.only << max(1, 2) << clamp(5.0, 0.0, 4.0) << clamp(5, 0, 4);
        }";
    check_output(source, "223-144");
}

#[test]
fn helpers_from_missing_headers_work() {
    let source = "#include \"../common/common.h\"
        #include <helper_math.h>
        int main() {
            StopWatchInterface* timer = NULL;
            sdkCreateTimer(&timer), sdkStartTimer(&timer), sdkStopTimer(&timer);
            float3 v = normalize(make_float3(3, 0, 4) * 2.0f);
            int sizes[CEIL_DIV(9, 4)];
            printf(\"%d %.1f %zu\", sdkGetTimerValue(&timer) > 0, v.z, sizeof sizes);
            checkCudaErrors(cudaSetDevice(0));
            CHECK(cudaSetDevice(1));
            puts(\"unreached\");
        }";
    assert_eq!(check_output(source, "1 0.8 12").exit_status, Some(1));
}

#[test]
fn old_texture_references_go_through_the_texture_path() {
    let source = "texture<unsigned char, 1, cudaReadModeNormalizedFloat> image;
        __global__ void read(float* out) { out[threadIdx.x] = tex1Dfetch(image, threadIdx.x); }
        int main() {
            unsigned char* bytes;
            float* out;
            cudaMalloc(&bytes, 32), cudaMemset(bytes, 51, 32), cudaMallocManaged(&out, 128);
            cudaBindTexture(0, image, bytes, 32);
            read<<<1, 32>>>(out);
            cudaThreadSynchronize();
            printf(\"%g\", out[31]);
        }";
    let report = check_output(source, "0.2");
    let rows: Vec<_> = report.launches[0].lines.iter().map(|row| (row.space, row.line)).collect();
    assert_eq!(rows, [(Space::Global, 2), (Space::Texture, 2)]);
}

#[test]
fn tensor_accessors_index_by_their_strides() {
    let source = "__global__ void k(torch::PackedTensorAccessor32<float, 2, torch::RestrictPtrTraits> t) {
            t[threadIdx.x][1] = t.size(1);
        }
        int main() {
            float* data;
            cudaMallocManaged(&data, 32 * 8 * 4);
            k<<<1, 32>>>({data, {32, 8}, {8, 1}});
            printf(\"%g\", data[9]);
        }";
    assert_eq!(check_output(source, "8").launches[0].lines[0].cost.transactions, 32);
}

#[test]
fn a_captured_graph_runs_once() {
    let capture = "cudaGraph_t graph; cudaGraphExec_t ready; cudaStreamBeginCapture(0, cudaStreamCaptureModeGlobal); \
        cudaStreamEndCapture(0, &graph); cudaGraphInstantiate(&ready, graph, NULL, NULL, 0); cudaGraphLaunch(ready, 0);";
    check_message(capture, Severity::Note, "as it is captured");
    check_message(&format!("{capture} cudaGraphLaunch(ready, 0);"), Severity::Error, "a second time");
}

#[test]
fn what_a_kernel_prints_waits_for_the_host_to_synchronise() {
    let source = r#"__global__ void say(int n) { printf("gpu%d ", n); }
        int main() {
            say<<<1, 1>>>(1), printf("a "), say<<<1, 1>>>(2), printf("b ");
            cudaDeviceSynchronize();
            printf("c");
        }"#;
    check_output(source, "a b gpu1 gpu2 c");
}

#[test]
fn what_is_simulated_says_so() {
    check_message("clock();", Severity::Note, "times that the program measures are simulated");
    check_message("srand(time(0));", Severity::Note, "the same in every run");
    check_message("fprintf(fopen(\"out.txt\", \"w\"), \"x\");", Severity::Note, "no file system");
    check_message("fopen(\"/etc/passwd\", \"r\");", Severity::Warning, "opening \"/etc/passwd\" fails");
    check_message("float a[2]; initialData(a, 2);", Severity::Note, "a stand-in fills");
    check_message("float a[2] = {}; checkResult(a, a, 2);", Severity::Note, "a stand-in compares");
    check_message("system(\"pause\");", Severity::Note, "runs nothing");
}

#[test]
fn a_call_that_fails_says_why() {
    let copy = "char host[64], *device; cudaMalloc(&device, 16); cudaMemcpy";
    check_message(
        &format!("{copy}(device, host, 64, cudaMemcpyHostToDevice);"),
        Severity::Warning,
        "only 16 B",
    );
    check_message(
        &format!("{copy}(host, device, 8, cudaMemcpyHostToDevice);"),
        Severity::Warning,
        "is host memory",
    );
    check_message("void* p = malloc(8); free(p); free(p);", Severity::Warning, "freed already");
    check_message("malloc(1ul << 40);", Severity::Warning, "limit of 131,072 MB");
    check_message("assert(1 + 1 == 3);", Severity::Error, "`1 + 1 == 3` fails");
    check_message("throw std::runtime_error(\"too big\");", Severity::Error, "uncaught exception: too big");
}

#[test]
fn output_stops_at_its_limit() {
    check_message("for (int i = 0; i < 2000; i++) printf(\"%1000d\", i);", Severity::Note, "limit of 1 MB");
}

#[test]
fn a_program_pays_only_for_what_it_uses() {
    let library_tokens = |text| preprocess(&Sources::new("a.cu", text), &BTreeMap::new(), 90).program_start;
    let bare = library_tokens("__global__ void k(float* a) { a[threadIdx.x] = 1; }");
    assert!(bare < 500, "{bare}");
    let unused = library_tokens("#include <iostream>\n#include <vector>\nusing namespace std;");
    assert!(unused < 500, "{unused}");
}
