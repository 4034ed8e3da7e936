// Each thread finds its key in a sorted table.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

__global__ void search(const int* table, int n, const int* keys, int* found) {
    int t = blockIdx.x * blockDim.x + threadIdx.x;
    int lo = 0, hi = n - 1;
    found[t] = -1;
    while (lo <= hi) {
        int mid = (lo + hi) / 2;
        if (table[mid] == keys[t]) { found[t] = mid; break; }
        else if (table[mid] < keys[t]) lo = mid + 1;
        else hi = mid - 1;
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
    int* table = filled<int>(2000, [](int i) { return 2 * i; });
    int* keys = filled<int>(1024, [](int i) { return (i * 2654435761u >> 9) % 4000; });
    int* found = filled<int>(1024, [](int i) { return 0; });
    search<<<4, 256>>>(table, 2000, keys, found);
    show("found", found, 1024);
    return 0;
}
