// What is timed: each kernel's launch at a size, and the CUDA programs that are made from them.

/** A launch over `n` elements. Each buffer is "float" (in [0, 1)), "int" (below `n`) or "out" (zeros). */
const line = (n, buffers, work = n) => ({ n, buffers, length: n, grid: [n / 256, 1], block: [256, 1], work });

/** A launch over an `n` by `n` matrix. */
const square = (n, buffers, work, tile = 16, block = [tile, tile]) => {
  return { n, buffers, length: n * n, grid: [n / tile, n / tile], block, work };
};

const UNARY = ["float", "out"];
const BINARY = ["float", "float", "out"];
const INDEXED = ["int", "float", "out"];

/** `sizes` are the small one, at which Oclgrind runs too, and the large one. */
export const KERNELS = [
  { name: "copy", sizes: [2 ** 18, 2 ** 22], at: (n) => line(n, UNARY) },
  { name: "transpose", sizes: [512, 2048], at: (n) => square(n, UNARY, n * n, 32, [32, 8]) },
  { name: "product", sizes: [96, 384], at: (n) => square(n, BINARY, n ** 3) },
  { name: "tiled_product", sizes: [96, 384], at: (n) => square(n, BINARY, n ** 3) },
  { name: "reduce", sizes: [2 ** 16, 2 ** 21], at: (n) => line(n, UNARY) },
  { name: "stencil", sizes: [384, 2048], at: (n) => square(n, UNARY, n * n) },
  { name: "gather", sizes: [2 ** 17, 2 ** 21], at: (n) => line(n, INDEXED) },
  { name: "collatz", sizes: [2 ** 14, 2 ** 18], at: (n) => line(n, ["int", "out"]) },
  { name: "ragged", sizes: [2 ** 15, 2 ** 19], at: (n) => line(n, INDEXED) },
  { name: "histogram", sizes: [2 ** 17, 2 ** 21], at: (n) => line(n, ["int", "out"]) },
  { name: "forces", sizes: [768, 4096], at: (n) => line(n, BINARY, n * n) },
];

/** The value of element `i`, before it is scaled. `fill` below computes the same. */
export function scramble(i) {
  const mixed = Math.imul(i + 1, 2654435761);
  return Math.imul(mixed ^ (mixed >>> 15), 2246822519) >>> 8;
}

const FILL = `
__device__ unsigned scramble(unsigned i) {
    unsigned mixed = (i + 1) * 2654435761u;
    return (mixed ^ mixed >> 15) * 2246822519u >> 8;
}
__global__ void fill(float* out, int n) { int i = blockIdx.x * 256 + threadIdx.x; out[i] = scramble(i) / 16777216.0f; }
__global__ void fill_below(int* out, int n) { int i = blockIdx.x * 256 + threadIdx.x; out[i] = scramble(i) % n; }
`;

/** A program that fills its buffers on the device, and then makes a launch `LAUNCHES` times. */
export function program(kernels, name, { n, buffers, length, grid, block }) {
  const types = [...kernels.match(new RegExp(`void ${name}\\((.*)\\)`))[1].matchAll(/(\w+)\*/g)];
  const setUp = buffers.map((kind, i) => {
    const fill = `${kind === "int" ? "fill_below" : "fill"}<<<${length / 256}, 256>>>(b${i}, ${n});`;
    return `${types[i][1]}* b${i}; cudaMalloc(&b${i}, ${4 * length}ull); ${kind === "out" ? "" : fill}`;
  });
  // The launch's number is an extra argument, so that the engine does not take one launch for a repeat.
  const numbered = kernels.replaceAll("int n)", "int n, int)");
  const launch = `${name}<<<dim3(${grid}), dim3(${block})>>>(${buffers.map((_, i) => `b${i}`)}, ${n}, i);`;
  const main = [...setUp, `for (int i = 0; i < LAUNCHES; i++) ${launch}`];
  return `${numbered}${FILL}int main() {\n${main.join("\n")}\n}`;
}

/** A host loop that fills an array and one that checks it, for `2 * ROUNDS * HOST_LENGTH` iterations. */
export const HOST_LENGTH = 2 ** 20;
export const HOST_LOOPS = `
__global__ void touch(float* data) { data[threadIdx.x] += 1; }
int main() {
    const int n = ${HOST_LENGTH};
    float *host = (float*)malloc(n * sizeof(float)), *device;
    int wrong = 0;
    for (int round = 0; round < ROUNDS; round++) {
        for (int i = 0; i < n; i++) host[i] = i + round;
        for (int i = 0; i < n; i++) if (host[i] != i + round) wrong++;
    }
    cudaMalloc(&device, 128);
    touch<<<1, 32>>>(device);
    printf("%d\\n", wrong);
}`;

/** Launches that are far past the budget. */
export function hugeLaunches(kernels) {
  const at = (name, n) => program(kernels, name, KERNELS.find((kernel) => kernel.name === name).at(n));
  const alone = `
    __global__ void add(const float* x, float* y, int n) { for (int i = 0; i < n; i++) y[i] += x[i]; }
    int main() {
        int n = 1 << 28;
        float *x, *y;
        cudaMallocManaged(&x, n * sizeof(float));
        cudaMallocManaged(&y, n * sizeof(float));
        for (int i = 0; i < n; i++) x[i] = 1, y[i] = 2;
        add<<<1, 1>>>(x, y, n);
    }`;
  return {
    "copy of 2^30 floats": at("copy", 2 ** 30),
    "4096³ product": at("product", 4096),
    "4096³ tiled product": at("tiled_product", 4096),
    "16384² transposition": at("transpose", 16384),
    "2^28 iterations in one thread": alone,
  };
}
