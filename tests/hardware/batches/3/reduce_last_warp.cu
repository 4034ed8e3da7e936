// A reduction with four loads a thread and an unrolled last warp.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

__device__ void lastWarp(volatile int* s, int t) {
    s[t] += s[t + 32]; s[t] += s[t + 16]; s[t] += s[t + 8];
    s[t] += s[t + 4]; s[t] += s[t + 2]; s[t] += s[t + 1];
}
template <unsigned B> __global__ void total(const int* in, int* out, unsigned n) {
    __shared__ int s[B];
    unsigned t = threadIdx.x, i = blockIdx.x * B * 4 + t;
    int sum = 0;
    if (i + 3 * B < n) sum = in[i] + in[i + B] + in[i + 2 * B] + in[i + 3 * B];
    s[t] = sum;
    __syncthreads();
    if (B >= 256 && t < 128) s[t] += s[t + 128];
    __syncthreads();
    if (B >= 128 && t < 64) s[t] += s[t + 64];
    __syncthreads();
    if (t < 32) lastWarp(s, t);
    if (t == 0) out[blockIdx.x] = s[0];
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
    int* in = filled<int>(8192, [](int i) { return i % 11; });
    int* out = filled<int>(8, [](int i) { return 0; });
    total<256><<<8, 256>>>(in, out, 8192);
    show("out", out, 8);
    return 0;
}
