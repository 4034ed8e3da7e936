// RMS normalisation with float4 loads and a two-level reduction.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

__device__ float warpSum(float v) {
#pragma unroll
    for (int m = 16; m; m >>= 1) v += __shfl_xor_sync(~0u, v, m);
    return v;
}
__global__ void rms(const float* x, const float* w, float* y, int d) {
    __shared__ float part[4];
    const float4* row = reinterpret_cast<const float4*>(x + blockIdx.x * d);
    float sq = 0;
    for (int i = threadIdx.x; i < d / 4; i += blockDim.x) {
        float4 v = row[i];
        sq += v.x * v.x + v.y * v.y + v.z * v.z + v.w * v.w;
    }
    sq = warpSum(sq);
    if (threadIdx.x % 32 == 0) part[threadIdx.x / 32] = sq;
    __syncthreads();
    float scale = rsqrtf((part[0] + part[1] + part[2] + part[3]) / d);
    for (int i = threadIdx.x; i < d; i += blockDim.x) y[blockIdx.x * d + i] = x[blockIdx.x * d + i] * scale * w[i];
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
    float* x = filled<float>(12*768, [](int i) { return i % 7 + 1; });
    float* w = filled<float>(768, [](int i) { return i % 3 + 1; });
    float* y = filled<float>(12*768, [](int i) { return 0; });
    rms<<<12, 128>>>(x, w, y, 768);
    show("y", y, 12*768);
    return 0;
}
