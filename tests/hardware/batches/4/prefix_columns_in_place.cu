// Running sums down columns and then along rows, in place.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

__global__ void down(int* m, int rows, int cols) {
    int c = blockIdx.x * blockDim.x + threadIdx.x;
    if (c < cols) for (int r = 1; r < rows; r++) m[r * cols + c] += m[(r - 1) * cols + c];
}
__global__ void along(int* m, int rows, int cols) {
    int r = blockIdx.x * blockDim.x + threadIdx.x;
    if (r < rows) for (int c = 1; c < cols; c++) m[r * cols + c] += m[r * cols + c - 1];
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
    int* m = filled<int>(43*70, [](int i) { return i % 4; });
    down<<<2, 64>>>(m, 43, 70);
    along<<<1, 64>>>(m, 43, 70);
    show("m", m, 43*70);
    return 0;
}
