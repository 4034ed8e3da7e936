// Merges two sorted arrays, each thread producing a short run.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

__device__ int corank(int k, const int* a, int m, const int* b, int n) {
    int lo = max(0, k - n), hi = min(k, m);
    while (lo < hi) {
        int i = (lo + hi) / 2;
        if (a[i] <= b[k - i - 1]) lo = i + 1; else hi = i;
    }
    return lo;
}
__global__ void merge(const int* a, int m, const int* b, int n, int* c, int each) {
    int k = (blockIdx.x * blockDim.x + threadIdx.x) * each;
    int i = corank(k, a, m, b, n), j = k - i;
    for (int end = k + each; k < end; k++) {
        if (j >= n || (i < m && a[i] <= b[j])) c[k] = a[i++];
        else c[k] = b[j++];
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
    int* a = filled<int>(768, [](int i) { return 3 * i + i % 3; });
    int* b = filled<int>(768, [](int i) { return 2 * i + i / 7 * 7; });
    int* c = filled<int>(1536, [](int i) { return 0; });
    merge<<<2, 128>>>(a, 768, b, 768, c, 6);
    show("c", c, 1536);
    return 0;
}
