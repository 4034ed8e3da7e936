// A matrix-vector product with four-bit weights and a scale for each group.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

__global__ void gemv(const uint32_t* w, const float* scale, const float* x, float* y, int cols) {
    int row = blockIdx.x * 4 + threadIdx.x / 32, lane = threadIdx.x % 32;
    float acc = 0;
    for (int k = lane; k < cols / 8; k += 32) {
        uint32_t packed = w[row * (cols / 8) + k];
#pragma unroll
        for (int j = 0; j < 8; j++) acc += (packed >> 4 * j & 15) * x[8 * k + j] * scale[row * (cols / 64) + k / 8];
    }
    for (int o = 16; o; o /= 2) acc += __shfl_xor_sync(~0u, acc, o);
    if (!lane) y[row] = acc;
}

template <class T, class F> T* filled(int n, F value) {
    std::vector<T> host(n);
    for (int i = 0; i < n; i++) host[i] = value(i);
    T* device;
    cudaMalloc(&device, n * sizeof(T));
    cudaMemcpy(device, host.data(), n * sizeof(T), cudaMemcpyHostToDevice);
    return device;
}

template <class T> void show(const char* name, const T* device, int n) {
    std::vector<T> host(n);
    cudaMemcpy(host.data(), device, n * sizeof(T), cudaMemcpyDeviceToHost);
    double sum = 0;
    for (int i = 0; i < n; i++) sum += (double)host[i] * (i % 17 + 1);
    printf("%s %.6e\n", name, sum);
}

int main() {
    uint32_t* w = filled<uint32_t>(16*80, [](int i) { return i * 2654435761u; });
    float* scale = filled<float>(160, [](int i) { return i % 2 + 1; });
    float* x = filled<float>(640, [](int i) { return i % 3; });
    float* y = filled<float>(16, [](int i) { return 0; });
    gemv<<<4, 128>>>(w, scale, x, y, 640);
    show("y", y, 16);
    return 0;
}
