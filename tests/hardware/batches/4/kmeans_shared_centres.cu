// Nearest centre with the centres as float2 in shared memory.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

const int K = 12;
__global__ void nearest(const float2* p, const float2* centres, int* label, int n) {
    __shared__ float2 c[K];
    if (threadIdx.x < K) c[threadIdx.x] = centres[threadIdx.x];
    __syncthreads();
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    float best = FLT_MAX;
    for (int k = 0; k < K; k++) {
        float d = (p[i].x - c[k].x) * (p[i].x - c[k].x) + (p[i].y - c[k].y) * (p[i].y - c[k].y);
        if (d < best) { best = d; label[i] = k; }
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
    float* p = filled<float>(2*1100, [](int i) { return (i * 2654435761u >> 9) % 64; });
    float* centres = filled<float>(24, [](int i) { return i * 37 % 64; });
    int* label = filled<int>(1100, [](int i) { return 0; });
    nearest<<<5, 256>>>((float2*)p, (float2*)centres, label, 1100);
    show("label", label, 1100);
    return 0;
}
