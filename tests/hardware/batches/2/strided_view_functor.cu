// A generic element-wise kernel over strided views, with the operation as a functor.
#include <cstdio>
#include <stdexcept>

template <typename T, int Rank> struct View {
    T* data;
    int sizes[Rank], strides[Rank];
    __device__ T& operator[](int flat) const {
        int offset = 0;
#pragma unroll
        for (int d = Rank - 1; d >= 0; --d) {
            offset += flat % sizes[d] * strides[d];
            flat /= sizes[d];
        }
        return data[offset];
    }
};

struct LeakyAdd {
    float slope;
    __device__ float operator()(float a, float b) const { return a + b > 0 ? a + b : slope * (a + b); }
};

template <int PerThread, typename Op, typename V> __global__ void elementwise(V out, V a, V b, int n, Op op) {
    int i = blockIdx.x * blockDim.x * PerThread + threadIdx.x;
#pragma unroll
    for (int k = 0; k < PerThread; ++k, i += blockDim.x)
        if (i < n) out[i] = op(a[i], b[i]);
}

static void check(cudaError_t status) {
    if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

int main() try {
    const int n = 4 * 18 * 20;
    float* memory;
    check(cudaMallocManaged(&memory, 3 * n * sizeof(float)));
    for (int i = 0; i < 3 * n; ++i) memory[i] = i % 19 - 9;
    using V = View<float, 3>;
    V out{memory, {4, 18, 20}, {360, 20, 1}}, transposed{memory + n, {4, 18, 20}, {360, 1, 18}}, row{memory + 2 * n, {4, 18, 20}, {0, 0, 1}};
    elementwise<4><<<(n + 511) / 512, 128>>>(out, transposed, row, n, LeakyAdd{0.25f});
    check(cudaDeviceSynchronize());
    printf("%.2f %.2f\n", memory[3], memory[n - 1]);
} catch (const std::exception& e) {
    printf("failed: %s\n", e.what());
    return 1;
}
