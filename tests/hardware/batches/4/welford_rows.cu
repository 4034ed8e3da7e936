// Mean and variance of each row from a struct reduced in shared memory.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

struct Moments { float n, mean, m2; };
__device__ Moments join(const Moments& a, const Moments& b) {
    float n = a.n + b.n, d = b.mean - a.mean;
    return {n, a.mean + d * b.n / n, a.m2 + b.m2 + d * d * a.n * b.n / n};
}
__global__ void moments(const float* x, float2* out, int cols) {
    __shared__ Moments s[64];
    Moments m{1, x[blockIdx.x * cols + threadIdx.x], 0};
    for (int c = threadIdx.x + 64; c < cols; c += 64) m = join(m, {1, x[blockIdx.x * cols + c], 0});
    s[threadIdx.x] = m;
    for (int h = 32; h; h /= 2) {
        __syncthreads();
        if (threadIdx.x < h) s[threadIdx.x] = join(s[threadIdx.x], s[threadIdx.x + h]);
    }
    if (threadIdx.x == 0) out[blockIdx.x] = make_float2(s[0].mean, s[0].m2 / s[0].n);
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
    float* x = filled<float>(9*350, [](int i) { return i % 13; });
    float* out = filled<float>(18, [](int i) { return 0; });
    moments<<<9, 64>>>(x, (float2*)out, 350);
    show("out", out, 18);
    return 0;
}
