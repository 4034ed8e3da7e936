// Reads three-float records through shared memory and writes their lengths.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

__global__ void lengths(const float* xyz, float* out) {
    __shared__ float s[3 * 128];
    int base = 3 * blockIdx.x * 128;
    for (int k = 0; k < 3; k++) s[k * 128 + threadIdx.x] = xyz[base + k * 128 + threadIdx.x];
    __syncthreads();
    float3 v = ((float3*)s)[threadIdx.x];
    out[blockIdx.x * 128 + threadIdx.x] = sqrtf(v.x * v.x + v.y * v.y + v.z * v.z);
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
    float* xyz = filled<float>(3*1024, [](int i) { return i % 8; });
    float* out = filled<float>(1024, [](int i) { return 0; });
    lengths<<<8, 128>>>(xyz, out);
    show("out", out, 1024);
    return 0;
}
