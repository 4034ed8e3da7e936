// The maximum of each ragged segment, by a quarter warp.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

__global__ void segmentMax(const int* offsets, const int* values, int* out, int segments) {
    int g = (blockIdx.x * blockDim.x + threadIdx.x) / 8, lane = threadIdx.x % 8, best = 0;
    if (g < segments)
        for (int e = offsets[g] + lane; e < offsets[g + 1]; e += 8) best = max(best, values[e]);
    for (int d = 4; d > 0; d >>= 1) best = max(best, __shfl_down_sync(~0u, best, d, 8));
    if (lane == 0 && g < segments) out[g] = best;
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
    int* offsets = filled<int>(91, [](int i) { return i * 40 + i * i % 37; });
    int* values = filled<int>(3700, [](int i) { return (i * 2654435761u >> 9) % 9999; });
    int* out = filled<int>(90, [](int i) { return 0; });
    segmentMax<<<6, 128>>>(offsets, values, out, 90);
    show("out", out, 90);
    return 0;
}
