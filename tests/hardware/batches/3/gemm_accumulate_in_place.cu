// A product that accumulates straight into C, as benchmark suites write it.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

#define NI 40
#define NJ 48
#define NK 36
__global__ void gemm(float* a, float* b, float* c, float alpha, float beta) {
    int j = blockIdx.x * blockDim.x + threadIdx.x, i = blockIdx.y * blockDim.y + threadIdx.y;
    if (i < NI && j < NJ) {
        c[i * NJ + j] *= beta;
        for (int k = 0; k < NK; k++) c[i * NJ + j] += alpha * a[i * NK + k] * b[k * NJ + j];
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
    float* a = filled<float>(NI*NK, [](int i) { return i % 5; });
    float* b = filled<float>(NK*NJ, [](int i) { return i % 3; });
    float* c = filled<float>(NI*NJ, [](int i) { return 1; });
    gemm<<<dim3(2, 5), dim3(32, 8)>>>(a, b, c, 2, 3);
    show("c", c, NI*NJ);
    return 0;
}
