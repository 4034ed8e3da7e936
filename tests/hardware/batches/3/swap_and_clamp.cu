// Conditional updates in place: a clamp, and a swap of mirrored elements.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

__global__ void clampAll(float* v, int n, float lo, float hi) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    if (v[i] < lo) v[i] = lo;
    else if (v[i] > hi) v[i] = hi;
}
__global__ void mirror(float* v, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n / 2) { float t = v[i]; v[i] = v[n - 1 - i]; v[n - 1 - i] = t; }
}
__global__ void leaky(const float* v, float* out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = v[i] > 50 ? v[i] : 0.25f * v[i];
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
    float* v = filled<float>(2500, [](int i) { return (i * 2654435761u >> 9) % 100; });
    float* out = filled<float>(2500, [](int i) { return 0; });
    clampAll<<<10, 256>>>(v, 2500, 10, 80);
    mirror<<<5, 256>>>(v, 2500);
    leaky<<<10, 256>>>(v, out, 2500);
    show("out", out, 2500);
    return 0;
}
