// Marks where runs start, and writes the length of each.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

__global__ void runs(const short* v, int* length, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    if (i == 0 || v[i] != v[i - 1]) {
        int j = i + 1;
        while (j < n && v[j] == v[i]) ++j;
        length[i] = j - i;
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
    short* v = filled<short>(3000, [](int i) { return (i * 2654435761u >> 9) % 5 == 0; });
    int* length = filled<int>(3000, [](int i) { return 0; });
    runs<<<12, 256>>>(v, length, 3000);
    show("length", length, 3000);
    return 0;
}
