// Life on a torus, counting neighbours in a helper.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

__device__ int alive(const char* g, int x, int y, int n) { return g[((y + n) % n) * n + (x + n) % n]; }
__global__ void life(const char* g, char* next, int n) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y, count = 0;
    for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++)
            if (dx || dy) count += alive(g, x + dx, y + dy, n);
    next[y * n + x] = count == 3 || (count == 2 && g[y * n + x]);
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
    char* g = filled<char>(64*64, [](int i) { return (i * 2654435761u >> 9) % 3 == 0; });
    char* next = filled<char>(64*64, [](int i) { return 0; });
    life<<<dim3(2, 8), dim3(32, 8)>>>(g, next, 64);
    show("next", next, 64*64);
    return 0;
}
