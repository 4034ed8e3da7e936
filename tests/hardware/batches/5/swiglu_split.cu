// A gated activation that reads both halves of each row as float2.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

__global__ void swiglu(const float* x, float* y, int d) {
    const float2* gate = (const float2*)(x + blockIdx.x * 2 * d);
    const float2* up = gate + d / 2;
    for (int k = threadIdx.x; k < d / 2; k += blockDim.x) {
        float2 g = gate[k], u = up[k];
        ((float2*)y)[blockIdx.x * d / 2 + k] = make_float2(g.x * u.x / (1 + expf(-g.x)), g.y * u.y / (1 + expf(-g.y)));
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
    float* x = filled<float>(9*2*340, [](int i) { return i % 5; });
    float* y = filled<float>(9*340, [](int i) { return 0; });
    swiglu<<<9, 64>>>(x, y, 340);
    show("y", y, 9*340);
    return 0;
}
