// Idioms from published CUDA code.
#include "check.h"
#include <vector>

template <class T> __device__ T splat(float x);
template <> __device__ float splat(float x) { return x; }
template <> __device__ float2 splat(float x) { return make_float2(x, x); }

template <class T, int N> struct alignas(sizeof(T) * N) Pack {
    static constexpr int size = N;
    Pack() = default;
    __device__ explicit Pack(int4 bits) { memcpy(values, &bits, sizeof bits); }
    __device__ T& operator[](int i) { return values[i]; }
    T values[N];
};

struct Managed {
    void* operator new(size_t bytes) { void* p; cudaMallocManaged(&p, bytes); return p; }
    void operator delete(void* p) { cudaFree(p); }
};
struct Totals : Managed { float sum = 0; int count = 0; };

struct Max { template <class T> __device__ T operator()(T a, T b) const { return a > b ? a : b; } };
template <template <class> class Op, class T> __device__ T twice(T x) { return Op<T>()(x, x); }
template <class T> struct Sum { __device__ T operator()(T a, T b) const { return a + b; } };

template <int I, int N, class F> __device__ void unrolled(F&& f) {
    if constexpr (I < N) {
        f(std::integral_constant<int, I>{});
        unrolled<I + 1, N>(f);
    }
}

#define FLOAT4(value) (reinterpret_cast<float4*>(&(value))[0])
using Header = struct { int rows, columns; };
enum class Layout { Row, Column };

template <Layout L, unsigned BLOCK = 32, typename T>
__global__ void reduce(T* data, Totals* totals, const Header header) {
    __shared__ volatile float partial[BLOCK];
    float registers[4];
    FLOAT4(registers[0]) = FLOAT4(data[threadIdx.x * 4]);
    Pack<float, 4> pack(*reinterpret_cast<const int4*>(registers));
    float sum = splat<float>(0) + splat<float2>(0).y;
    unrolled<0, decltype(pack)::size>([&](auto i) { sum += pack[decltype(i)::value] * (i.value < 4); });
    partial[threadIdx.x] = L == Layout::Row ? twice<Sum>(sum) : Max{}(sum, 0.f);
    __syncthreads();
    if (BLOCK >= 32 && threadIdx.x < header.rows) atomicAdd(&totals->sum, partial[threadIdx.x]);
}

template <class F> void dispatch(bool flag, F f) { flag ? f(std::true_type{}) : f(std::false_type{}); }

int main() try {
    std::vector<float> host(128, 1.0f);
    float* data;
    cudaMalloc((void**)&data, sizeof(float[128]));
    cudaMemcpy(data, &host[0], host.size() * sizeof host[0], cudaMemcpyHostToDevice);
    Totals* totals = new Totals;
    dispatch(true, [&](auto is_row) {
        constexpr Layout layout = decltype(is_row)::value ? Layout::Row : Layout::Column;
        reduce<layout><<<1, 32>>>(data, totals, Header{2, 3});
    });
    cudaDeviceSynchronize();
    CHECK(totals->sum == 16);
    delete totals;
    throw 0;
} catch (int status) {
    return status;
}
