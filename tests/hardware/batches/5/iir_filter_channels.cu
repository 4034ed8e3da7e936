// A recursive filter along time, one thread a channel.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

struct Biquad { float b0, b1, a1, a2; };
__global__ void filter(const Biquad* f, const float* x, float* y, int samples) {
    int c = blockIdx.x * blockDim.x + threadIdx.x;
    x += c * samples;
    y += c * samples;
    y[0] = x[0];
    y[1] = x[1];
    for (int t = 2; t < samples; t++) y[t] = f[c].b0 * x[t] + f[c].b1 * x[t - 1] + f[c].a1 * y[t - 1] + f[c].a2 * y[t - 2];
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
    float* f = filled<float>(4*96, [](int i) { return 0.25f; });
    float* x = filled<float>(96*23, [](int i) { return i % 8; });
    float* y = filled<float>(96*23, [](int i) { return 0; });
    filter<<<3, 32>>>((Biquad*)f, x, y, 23);
    show("y", y, 96*23);
    return 0;
}
