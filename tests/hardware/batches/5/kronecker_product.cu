// The Kronecker product of two matrices.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

__global__ void kron(const int* a, const int* b, int* c, int n, int m) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < n * m && y < n * m) c[y * n * m + x] = a[y / m * n + x / m] * b[y % m * m + x % m];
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
    int* a = filled<int>(81, [](int i) { return i % 7; });
    int* b = filled<int>(36, [](int i) { return i; });
    int* c = filled<int>(54*54, [](int i) { return 0; });
    kron<<<dim3(4, 4), dim3(16, 16)>>>(a, b, c, 9, 6);
    show("c", c, 54*54);
    return 0;
}
