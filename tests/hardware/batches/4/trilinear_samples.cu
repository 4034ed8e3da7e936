// Samples a volume at scattered points.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

struct Volume {
    const float* data;
    int3 size;
    __device__ float at(int x, int y, int z) const { return data[(z * size.y + y) * size.x + x]; }
};
__device__ float mixf(float a, float b, float t) { return a + t * (b - a); }
__global__ void sample(Volume v, const float3* points, float* out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float3 p = points[i];
    int x = p.x, y = p.y, z = p.z;
    float f = p.x - x;
    float low = mixf(mixf(v.at(x, y, z), v.at(x + 1, y, z), f), mixf(v.at(x, y + 1, z), v.at(x + 1, y + 1, z), f), p.y - y);
    float high = mixf(mixf(v.at(x, y, z + 1), v.at(x + 1, y, z + 1), f), mixf(v.at(x, y + 1, z + 1), v.at(x + 1, y + 1, z + 1), f), p.y - y);
    out[i] = mixf(low, high, p.z - z);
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
    float* data = filled<float>(4096, [](int i) { return i % 21; });
    float* points = filled<float>(3*512, [](int i) { return (i * 2654435761u >> 9) % 60 * 0.25f; });
    float* out = filled<float>(512, [](int i) { return 0; });
    sample<<<4, 128>>>(Volume{data, {16, 16, 16}}, (float3*)points, out);
    show("out", out, 512);
    return 0;
}
