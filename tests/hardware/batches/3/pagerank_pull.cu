// One pull step of PageRank over a compressed graph.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

struct Graph { const int* first; const int* from; const int* degree; int nodes; };
__global__ void pull(Graph g, const float* rank, float* next) {
    int v = blockIdx.x * blockDim.x + threadIdx.x;
    if (v >= g.nodes) return;
    float sum = 0;
    for (int e = g.first[v]; e < g.first[v + 1]; ++e) {
        int u = g.from[e];
        sum += rank[u] / g.degree[u];
    }
    next[v] = 0.15f + 0.85f * sum;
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
    int* first = filled<int>(601, [](int i) { return i * 6 + i * i % 5; });
    int* from = filled<int>(3700, [](int i) { return (i * 2654435761u >> 9) % 600; });
    int* degree = filled<int>(600, [](int i) { return i % 4 + 1; });
    float* rank = filled<float>(600, [](int i) { return 1; });
    float* next = filled<float>(600, [](int i) { return 0; });
    pull<<<5, 128>>>(Graph{first, from, degree, 600}, rank, next);
    show("next", next, 600);
    return 0;
}
