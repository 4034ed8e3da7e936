// The gates of an LSTM cell, applied element by element.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

__device__ __forceinline__ float sigmoid(float x) { return 1.f / (1.f + __expf(-x)); }
__global__ void cell(const float* gates, const float* bias, float* c, float* h, int hidden) {
    int j = blockIdx.x * blockDim.x + threadIdx.x, b = blockIdx.y;
    if (j >= hidden) return;
    float g[4];
    for (int k = 0; k < 4; k++) g[k] = gates[(b * 4 + k) * hidden + j] + bias[k * hidden + j];
    c[b * hidden + j] = sigmoid(g[1]) * c[b * hidden + j] + sigmoid(g[0]) * tanhf(g[2]);
    h[b * hidden + j] = sigmoid(g[3]) * tanhf(c[b * hidden + j]);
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
    float* gates = filled<float>(6*4*100, [](int i) { return i % 5 * 0.25f; });
    float* bias = filled<float>(400, [](int i) { return 0.5f; });
    float* c = filled<float>(600, [](int i) { return 1; });
    float* h = filled<float>(600, [](int i) { return 0; });
    cell<<<dim3(2, 6), 64>>>(gates, bias, c, h, 100);
    show("h", h, 600);
    return 0;
}
