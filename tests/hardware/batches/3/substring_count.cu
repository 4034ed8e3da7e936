// Naive matching of a pattern at every position of a text.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

__global__ void match(const char* text, int n, const char* pattern, int m, int* hit) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i > n - m) return;
    int j = 0;
    while (j < m && text[i + j] == pattern[j]) j++;
    if (j == m) hit[i] = 1;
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
    char* text = filled<char>(4000, [](int i) { return 'a' + (i * 2654435761u >> 9) % 2; });
    char* pattern = filled<char>(5, [](int i) { return 'a' + i % 2; });
    int* hit = filled<int>(4000, [](int i) { return 0; });
    match<<<16, 256>>>(text, 4000, pattern, 5, hit);
    show("hit", hit, 4000);
    return 0;
}
