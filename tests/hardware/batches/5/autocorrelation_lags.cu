// One block for each lag, with a shuffle reduction.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

__global__ void correlate(const float* x, float* r, int n) {
    __shared__ float warps[32];
    int lag = blockIdx.x;
    float s = 0;
    for (int i = threadIdx.x; i + lag < n; i += blockDim.x) s += x[i] * x[i + lag];
    for (int o = 16; o; o >>= 1) s += __shfl_down_sync(~0u, s, o);
    if ((threadIdx.x & 31) == 0) warps[threadIdx.x >> 5] = s;
    __syncthreads();
    if (threadIdx.x == 0) {
        for (int w = 1; w < blockDim.x / 32; w++) s += warps[w];
        r[lag] = s;
    }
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
    float* x = filled<float>(1500, [](int i) { return i % 4; });
    float* r = filled<float>(10, [](int i) { return 0; });
    correlate<<<10, 192>>>(x, r, 1500);
    show("r", r, 10);
    return 0;
}
