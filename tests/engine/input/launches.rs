//! The launches that are inferred for bare kernels.

use warplens::diagnostic::Severity;
use warplens::report::{Report, Verdict};

use super::{access, analyze_with, causes, clean, clean_with, codes, guess, number};

const INDEX: &str = "int i = blockIdx.x * blockDim.x + threadIdx.x;";
const PIXEL: &str =
    "int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;";

fn kernel(params: &str, start: &str, body: &str) -> String {
    format!("__global__ void k({params}) {{\n{start}\n{body}\n}}")
}

fn threads(report: &Report, axis: usize) -> u32 {
    report.launches[0].grid[axis] * report.launches[0].block[axis]
}

#[test]
fn a_guard_gives_a_length_with_a_partial_last_block() {
    let report = clean(&kernel("const float* a, float* b, int n", INDEX, "if (i < n) b[i] = a[n - 1 - i];"));
    let n = number(&report, "n");
    assert!((n + 1..n + 256).contains(&threads(&report, 0)));
    assert_eq!((number(&report, "a.length"), causes(&report).len()), (n, 0));
}

#[test]
fn without_a_guard_the_data_fits_the_threads() {
    let report = clean(&kernel("const float* a, float* b, int n", INDEX, "b[i] = a[n - 1 - i];"));
    assert_eq!(number(&report, "n"), threads(&report, 0));
}

#[test]
fn a_grid_stride_loop_goes_round() {
    let report =
        clean(&kernel("float* a, size_t n", INDEX, "for (; i < n; i += blockDim.x * gridDim.x) a[i] += 1;"));
    assert!(threads(&report, 0) < number(&report, "n"));
    assert_eq!(number(&report, "a.length"), number(&report, "n"));
}

#[test]
fn ranks_in_cooperative_groups_need_only_one_axis() {
    let body = "namespace cg = cooperative_groups;
        __shared__ float s[256];
        auto block = cg::this_thread_block();
        int t = block.thread_rank(), i = cg::this_grid().thread_rank();
        s[t] = i < n ? a[i] : 0;
        block.sync();
        if (t / 32 == 0) out[blockIdx.x * 256 + t] = s[t + 32] + s[t + 224];";
    let report = clean(&kernel("const float* a, float* out, int n", "", body));
    assert_eq!((guess(&report, "block"), guess(&report, "grid"), guess(&report, "n")), ("256", "16", "4000"));
}

#[test]
fn an_image_has_aligned_rows_and_a_partial_last_block() {
    let body = "if (x < w && y < h) out[y * w + x] = ((const float*)((const char*)in + y * pitch))[x];";
    let report = clean(&kernel("const float* in, size_t pitch, float* out, int w, int h", PIXEL, body));
    assert!(threads(&report, 1) > number(&report, "h"));
    assert_eq!((number(&report, "pitch"), causes(&report).len()), (512, 0));
}

#[test]
fn a_swapped_matrix_product_is_found_out() {
    let body = "if (x >= n || y >= n) return;
        float sum = 0;
        for (int k = 0; k < n; k++) sum += a[x * n + k] * b[k * n + y];
        c[x * n + y] = sum;";
    let report = clean(&kernel("const float* a, const float* b, float* c, int n", PIXEL, body));
    assert!(threads(&report, 0) > number(&report, "n"));
    assert_eq!(causes(&report)[0], "swapped-dimensions");
}

#[test]
fn tiles_and_loop_steps_give_the_block() {
    let body = "__shared__ float tile[32][33];
        int x = blockIdx.x * 32 + threadIdx.x, y = blockIdx.y * 32 + threadIdx.y, width = gridDim.x * 32;
        for (int j = 0; j < 32; j += 8) tile[threadIdx.y + j][threadIdx.x] = in[(y + j) * width + x];
        __syncthreads();
        for (int j = 0; j < 32; j += 8) out[(y + j) * width + x] = tile[threadIdx.x][threadIdx.y + j];";
    assert_eq!(clean(&kernel("const float* in, float* out", "", body)).launches[0].block, [32, 8, 1]);
}

#[test]
fn a_shared_array_gives_the_block() {
    let body =
        "__shared__ int s[64]; int t = threadIdx.x; s[t] = d[t]; __syncthreads(); d[t] = s[n - t - 1];";
    let report = clean(&kernel("int* d, int n", "", body));
    assert_eq!((guess(&report, "block"), guess(&report, "grid"), guess(&report, "n")), ("64", "1", "64"));
}

#[test]
fn dynamic_shared_memory_is_as_large_as_its_indices_need() {
    let body = "extern __shared__ double s[];
        s[threadIdx.x] = i < n ? in[i] : 0;
        for (int step = blockDim.x / 2; step > 0; step /= 2) {
            __syncthreads();
            if (threadIdx.x < step) s[threadIdx.x] += s[threadIdx.x + step];
        }
        if (threadIdx.x == 0) out[blockIdx.x] = s[0];";
    let report =
        clean_with(&kernel("const double* in, double* out, int n", INDEX, body), &[("block", "128")]);
    assert_eq!((number(&report, "shared"), guess(&report, "out.length")), (1024, guess(&report, "grid")));
}

#[test]
fn sparse_offsets_are_sorted_and_in_range() {
    let body = "if (i >= rows) return;
        float sum = 0;
        for (int j = first[i]; j < first[i + 1]; j++) sum += values[j] * x[columns[j]];
        y[i] = sum;";
    let params =
        "int rows, const int* first, const int* columns, const float* values, const float* x, float* y";
    let report = clean(&kernel(params, INDEX, body));
    assert_eq!(access(&report, "values").cost.lanes / u64::from(number(&report, "rows")), 8);
    assert_eq!(access(&report, "x[").verdict, Verdict::Bad);
}

#[test]
fn indices_stay_within_arrays_of_fixed_size() {
    let body = "__shared__ int bins[64];
        if (threadIdx.x < 64) bins[threadIdx.x] = 0;
        __syncthreads();
        if (i < n) atomicAdd(&bins[keys[i]], 1);
        __syncthreads();
        if (threadIdx.x < 64) atomicAdd(&out[threadIdx.x], bins[threadIdx.x]);";
    assert_eq!(number(&clean(&kernel("const int* keys, int* out, int n", INDEX, body)), "keys.range"), 64);
}

#[test]
fn chains_of_links_end() {
    let params = "const int* next, int* out, int n";
    clean(&kernel(params, INDEX, "if (i < n) for (int p = i; p != -1; p = next[p]) out[i]++;"));
    clean(&kernel(
        params,
        INDEX,
        "if (i >= n) return; int p = i; while (next[p] != p) p = next[p]; out[i] = p;",
    ));
}

#[test]
fn a_walk_down_a_tree_of_records_ends() {
    let node = "struct __align__(16) Node { int feature; float limit; int left, right; };\n";
    let body = "Node node = nodes[i];
        while (node.feature >= 0) node = nodes[x[node.feature] < node.limit ? node.left : node.right];
        out[i] = node.limit;";
    let report =
        clean(&(node.to_owned() + &kernel("const Node* nodes, const float* x, float* out", INDEX, body)));
    assert_eq!(access(&report, "x[").verdict, Verdict::Bad);
}

#[test]
fn structs_of_pointers_and_rows_of_pointers_are_filled_in() {
    let types = "struct Matrix { int width, height; float* data; };\n__constant__ int shift;\n";
    let body = "if (x < m.width && y < m.height) m.data[y * m.width + x] = rows[y][x + shift];";
    let source = types.to_owned() + &kernel("Matrix m, float** rows", PIXEL, body);
    assert_eq!(causes(&clean(&source)).len(), 0);
    assert_eq!(causes(&clean_with(&source, &[("shift", "1")])), ["misaligned"]);
}

#[test]
fn a_halo_before_the_pointer_is_supplied_but_a_missing_guard_is_reported() {
    let report = clean(&kernel("const float* a, float* b", INDEX, "b[i] = a[i - 3] + a[i + 3];"));
    assert_eq!(guess(&report, "a.lead"), "256");
    let faulty = kernel("const float* a, float* b, int n", INDEX, "if (i < n) b[i] = a[i - 1];");
    assert_eq!(codes(&analyze_with(&faulty, "h100", &[]), Severity::Warning), ["out-of-bounds"]);
}

#[test]
fn a_launching_function_gives_the_shape_and_the_template_arguments() {
    let report = clean(
        "#include <torch/extension.h>
        template <class T, int STEP> __global__ void k(T* a, int n) {
            int i = STEP * (blockIdx.x * blockDim.x + threadIdx.x);
            if (i < n) a[i] = 0;
        }
        void launch(torch::Tensor a) {
            const int n = a.numel(), threads = 96, step = 2;
            dim3 grid((n + threads - 1) / threads);
            k<double, step><<<grid, threads>>>(a.data_ptr<double>(), n);
        }
        PYBIND11_MODULE(TORCH_EXTENSION_NAME, m) { m.def(\"launch\", &launch); }",
    );
    let launch = &report.launches[0];
    assert_eq!((launch.template_arguments.as_str(), launch.block[0]), ("<double, 2>", 96));
    assert_eq!(launch.grid[0], number(&report, "n").div_ceil(96));
}

#[test]
fn a_launch_keeps_its_defaults_but_not_what_is_still_to_be_worked_out() {
    let launcher = "void launch(float* a, int* sizes, bool wide) {
            int n = 1, threads = 64;
            for (int d = 0; d < 3; d++) n *= sizes[d];
            if (wide) threads = 512;
            k<<<(n + threads - 1) / threads, threads>>>(a, n);
        }";
    let report = clean(&(kernel("float* a, int n", INDEX, "if (i < n) a[i] = 0;") + launcher));
    assert_eq!((guess(&report, "n"), guess(&report, "block")), ("4000", "64"));
}

#[test]
fn a_tensor_accessor_gets_sizes_and_strides() {
    let params = "torch::PackedTensorAccessor32<float, 2, torch::RestrictPtrTraits> a";
    let report = clean(&kernel(params, PIXEL, "if (x < a.size(1) && y < a.size(0)) a[y][x] += 1;"));
    assert_eq!(access(&report, "a[").verdict, Verdict::Ideal);
}

#[test]
fn a_kernel_that_cannot_run_does_not_block_the_others() {
    let source =
        kernel("float* a", INDEX, "a[i] = 0;") + "\n__global__ void other(float* a) { asm(\"exit;\"); }";
    let report = analyze_with(&source, "h100", &[]);
    assert_eq!((report.launches.len(), report.complete), (1, false));
    assert_eq!(codes(&report, Severity::Warning), ["kernel-left-out"]);
}

#[test]
fn a_main_that_needs_a_missing_header_gives_way() {
    let main = "\nint main() { float* a = load_image(); k<<<2, 64>>>(a); }";
    let report = analyze_with(
        &format!("#include \"image.h\"\n{}{main}", kernel("float* a", INDEX, "a[i] = 0;")),
        "h100",
        &[],
    );
    assert_eq!((threads(&report, 0), report.complete), (128, false));
    assert!(report.diagnostics.iter().any(|each| each.message.contains("`main` was set aside")));
}

#[test]
fn an_error_in_main_alone_is_reported_beside_the_counters() {
    let source =
        kernel("float* a", INDEX, "a[i] = 0;") + "\nint main() { TODO: allocate it; k<<<2, 64>>>(a); }";
    let report = analyze_with(&source, "h100", &[]);
    assert_eq!((threads(&report, 0), report.complete), (128, false));
    assert!(!codes(&report, Severity::Error).is_empty());
}

#[test]
fn a_template_gets_its_missing_names_and_a_functor() {
    let body = "float part[PARTS] = {}; if (i < n) a[i] = op(a[i], part[1]);";
    let source = "template <class T, class Op> ".to_owned() + &kernel("Ptr<T> a, int n, Op op", INDEX, body);
    let report = clean(&source);
    assert_eq!((guess(&report, "Ptr"), guess(&report, "PARTS")), ("Element*", "32"));
}

#[test]
fn textures_are_given_memory() {
    let body = "out[y * 64 + x] = tex2D<float>(image, x, y) + tex1Dfetch(table, x);";
    let source =
        "texture<int, 1> table;\n".to_owned() + &kernel("cudaTextureObject_t image, float* out", PIXEL, body);
    assert_eq!(codes(&clean(&source), Severity::Note), ["texture"; 2]);
}

#[test]
fn what_the_kernel_asserts_of_its_launch_holds() {
    let body = "assert(blockDim.x == 96 && n % 256 == 0); if (i < n) a[i] = 0;";
    assert_eq!(clean(&kernel("float* a, int n", INDEX, body)).launches[0].block, [96, 1, 1]);
}

#[test]
fn a_share_of_the_grid_is_a_chunk() {
    let body = "int chunk = (n + gridDim.x * blockDim.x - 1) / (gridDim.x * blockDim.x);
        for (int j = i * chunk; j < min((i + 1) * chunk, n); j++) a[j] = 0;";
    assert_eq!(causes(&clean(&kernel("float* a, int n", INDEX, body))), ["chunk-per-thread"]);
}
