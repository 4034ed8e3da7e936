// One relaxation of every vertex over an adjacency matrix.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

__global__ void relax(const int* weight, const int* dist, int* next, int* parent, int n) {
    int v = blockIdx.x * blockDim.x + threadIdx.x;
    if (v >= n) return;
    next[v] = dist[v];
    for (int u = 0; u < n; u++) {
        int w = weight[u * n + v];
        if (w != 0 && dist[u] + w < next[v]) { next[v] = dist[u] + w; parent[v] = u; }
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
    int* weight = filled<int>(70*70, [](int i) { return (i * 2654435761u >> 9) % 4 ? 0 : i % 19; });
    int* dist = filled<int>(70, [](int i) { return i * 37 % 90; });
    int* next = filled<int>(70, [](int i) { return 0; });
    int* parent = filled<int>(70, [](int i) { return 0; });
    relax<<<2, 64>>>(weight, dist, next, parent, 70);
    show("next", next, 70);
    show("parent", parent, 70);
    return 0;
}
