// A depthwise 3 by 3 convolution with channels innermost.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

template <int K> __global__ void depthwise(const float* __restrict__ x, const float* __restrict__ w, float* __restrict__ y, int H, int W, int C) {
    int c = threadIdx.x, ox = blockIdx.x * blockDim.y + threadIdx.y, oy = blockIdx.y;
    if (ox > W - K) return;
    float acc = 0;
#pragma unroll
    for (int p = 0; p < K; p++)
#pragma unroll
        for (int q = 0; q < K; q++) acc += x[((oy + p) * W + ox + q) * C + c] * w[c * K * K + p * K + q];
    y[(oy * (W - K + 1) + ox) * C + c] = acc;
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
    float* x = filled<float>(12*14*24, [](int i) { return i % 7; });
    float* w = filled<float>(24*9, [](int i) { return i % 3; });
    float* y = filled<float>(10*12*24, [](int i) { return 0; });
    depthwise<3><<<dim3(3, 10), dim3(24, 5)>>>(x, w, y, 12, 14, 24);
    show("y", y, 10*12*24);
    return 0;
}
