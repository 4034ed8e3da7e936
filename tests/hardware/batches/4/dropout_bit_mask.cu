// Applies a mask that holds one bit for each element.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

__global__ void drop(const float4* x, const unsigned* bits, float4* y, int quads) {
    int q = blockIdx.x * blockDim.x + threadIdx.x;
    if (q >= quads) return;
    unsigned m = bits[q / 8] >> (q % 8 * 4);
    float4 v = x[q], r;
    r.x = m & 1 ? 2 * v.x : 0; r.y = m & 2 ? 2 * v.y : 0; r.z = m & 4 ? 2 * v.z : 0; r.w = m & 8 ? 2 * v.w : 0;
    y[q] = r;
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
    float* x = filled<float>(4000, [](int i) { return i % 12; });
    unsigned* bits = filled<unsigned>(125, [](int i) { return i * 2654435761u; });
    float* y = filled<float>(4000, [](int i) { return 0; });
    drop<<<4, 256>>>((float4*)x, bits, (float4*)y, 1000);
    show("y", y, 4000);
    return 0;
}
