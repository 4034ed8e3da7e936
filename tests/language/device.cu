// What CUDA adds to C++: spaces, launches, and code that differs between the two sides.
#include "check.h"

__host__ __device__ int side() {
#ifdef __CUDA_ARCH__
    return 1;
#else
    return 0;
#endif
}

template <class T> __device__ T magnitude(T x) { return abs(x); }
#if __CUDA_ARCH__ < 500
__device__ int magnitude(int) { return -1; }
#endif

struct __align__(8) Params { int scale; short offsets[3]; };
struct Op { __device__ virtual int apply(int x) { return x; } };
struct Negate : Op { __device__ int apply(int x) override { return -x; } };
__device__ int increment(int x) { return x + 1; }
__device__ int (*chosen)(int) = increment;
__constant__ int weights[] = {1, 2, 3, 4};
__managed__ int results[64];
constexpr int BLOCK = 4;

template <class T> struct Shared {
    __device__ operator T*() { extern __shared__ int memory[]; return (T*)memory; }
};

__global__ void __launch_bounds__(BLOCK * 2, 1) fill(Params params, int* __restrict__ out) {
    __shared__ struct { int cells[BLOCK]; } tile;
    const uint3 thread = threadIdx;
    params.scale += thread.x;
    tile.cells[thread.x] = params.scale * weights[thread.x] + params.offsets[thread.x % 3];
    __syncthreads();
    int sum = 0;
#pragma unroll
    for (int cell : tile.cells) sum += cell;
    Negate negate;
    Op& op = negate;
    out[thread.x] = op.apply(chosen(sum)) + side();
}

template <class T, class F> __global__ void each(T* out, F f) {
    T* staged = Shared<T>();
    int i = threadIdx.y * blockDim.x + threadIdx.x;
    staged[i] = f(i);
    __syncthreads();
    out[i] = staged[blockDim.x * blockDim.y - 1 - i];
}

template <class T> T min(T a, T b) { return a < b ? a : b; }
template <int N> __global__ void constant(int* out) { *out = min(magnitude(-N), 99); }
__global__ void overloaded(int* out) { *out = 1; }
__global__ void overloaded(int* out, bool flag) { *out = flag ? 2 : 3; }

int main() {
    fill<<<1, BLOCK>>>({1, {10, 20, 30}}, results);
    cudaDeviceSynchronize();
    CHECK(results[3] == -100 && side() == 0);
    int offset = 5;
    dim3 gridDim(1), blockDim = {2, 3};
    each<<<gridDim, blockDim, 6 * sizeof(int), 0>>>(results, [=] __device__(int i) { return i + offset; });
    void (*kernels[])(int*) = {constant<7>, constant<(16 >> 1)>, overloaded};
    for (int i = 0; i < 3; i++) kernels[i]<<<1, 1>>>(results + 10 + i);
    overloaded << <1, 2 >> 1 >> >(results + 13, false);
    cudaDeviceSynchronize();
    CHECK(results[0] == 10 && results[10] == 7 && results[11] == 8 && results[12] == 1 && results[13] == 3);
}
