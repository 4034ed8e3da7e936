// Spring forces between neighbouring masses, with vector operators.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

struct V { float x, y, z; };
__device__ V operator-(V a, V b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
__device__ void operator+=(V& a, V b) { a.x += b.x; a.y += b.y; a.z += b.z; }
__global__ void springs(const V* p, V* v, int w, int h) {
    int x = threadIdx.x, y = blockIdx.x * blockDim.y + threadIdx.y, i = y * w + x;
    if (x > 0) v[i] += p[i - 1] - p[i];
    if (x + 1 < w) v[i] += p[i + 1] - p[i];
    if (y > 0) v[i] += p[i - w] - p[i];
    if (y + 1 < h) v[i] += p[i + w] - p[i];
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
    float* p = filled<float>(3*24*16, [](int i) { return i % 10; });
    float* v = filled<float>(3*24*16, [](int i) { return 50; });
    springs<<<4, dim3(24, 4)>>>((V*)p, (V*)v, 24, 16);
    show("v", v, 3*24*16);
    return 0;
}
