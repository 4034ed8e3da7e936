// Follows parents to a root with a helper, and labels each node.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

__device__ int root(const int* parent, int v) {
    while (parent[v] != v) v = parent[v];
    return v;
}
__global__ void sameSet(const int* parent, const int2* pairs, bool* same, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) same[i] = root(parent, pairs[i].x) == root(parent, pairs[i].y);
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
    int* parent = filled<int>(1000, [](int i) { return i < 3 ? i : (i * 2654435761u >> 9) % i; });
    int* pairs = filled<int>(1600, [](int i) { return (i * 2654435761u >> 9) % 1000; });
    char* same = filled<char>(800, [](int i) { return 0; });
    sameSet<<<7, 128>>>(parent, (int2*)pairs, (bool*)same, 800);
    show("same", same, 800);
    return 0;
}
