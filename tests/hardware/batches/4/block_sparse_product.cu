// A product with a matrix stored as dense 4 by 4 blocks.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

__global__ void bsr(const int* starts, const int* cols, const float* blocks, const float* x, float* y) {
    int row = blockIdx.x * blockDim.x + threadIdx.x, b = row / 4, r = row % 4;
    float sum = 0;
    for (int e = starts[b], end = starts[b + 1]; e < end; e++)
        for (int c = 0; c < 4; c++) sum += blocks[e * 16 + r * 4 + c] * x[cols[e] * 4 + c];
    y[row] = sum;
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
    int* starts = filled<int>(65, [](int i) { return i * 5 + i * i % 4; });
    int* cols = filled<int>(330, [](int i) { return (i * 2654435761u >> 9) % 64; });
    float* blocks = filled<float>(330*16, [](int i) { return i % 3; });
    float* x = filled<float>(256, [](int i) { return i % 5; });
    float* y = filled<float>(256, [](int i) { return 0; });
    bsr<<<2, 128>>>(starts, cols, blocks, x, y);
    show("y", y, 256);
    return 0;
}
