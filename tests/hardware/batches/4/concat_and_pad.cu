// Joins two tensors along their last axis and pads the rest with zeros.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

__global__ void join(const float* a, const float* b, float* out, int wa, int wb, int wide, int rows) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= rows * wide) return;
    int r = i / wide, c = i % wide;
    if (c < wa) out[i] = a[r * wa + c];
    else if (c < wa + wb) out[i] = b[r * wb + c - wa];
    else out[i] = 0;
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
    float* a = filled<float>(60*20, [](int i) { return i % 7; });
    float* b = filled<float>(60*17, [](int i) { return i % 11; });
    float* out = filled<float>(60*40, [](int i) { return 0; });
    join<<<10, 256>>>(a, b, out, 20, 17, 40, 60);
    show("out", out, 60*40);
    return 0;
}
