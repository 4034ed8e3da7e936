// Ranks each key by comparing it with tiles of all keys.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

const int T = 64;
__global__ void rankSort(const int* keys, int* sorted, int n) {
    __shared__ int tile[T];
    int i = blockIdx.x * T + threadIdx.x, mine = keys[i], rank = 0;
    for (int base = 0; base < n; base += T) {
        tile[threadIdx.x] = keys[base + threadIdx.x];
        __syncthreads();
        for (int j = 0; j < T; j++) rank += tile[j] < mine || (tile[j] == mine && base + j < i);
        __syncthreads();
    }
    sorted[rank] = mine;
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
    int* keys = filled<int>(384, [](int i) { return (i * 2654435761u >> 9) % 300; });
    int* sorted = filled<int>(384, [](int i) { return 0; });
    rankSort<<<6, T>>>(keys, sorted, 384);
    show("sorted", sorted, 384);
    return 0;
}
