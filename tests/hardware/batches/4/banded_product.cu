// A product with a matrix stored by diagonals.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

__global__ void dia(const int* offsets, int bands, const float* data, const float* x, float* y, int n) {
    __shared__ int off[16];
    if (threadIdx.x < bands) off[threadIdx.x] = offsets[threadIdx.x];
    __syncthreads();
    int row = blockIdx.x * blockDim.x + threadIdx.x;
    if (row < n) {
        float dot = 0;
        for (int b = 0; b < bands; b++) {
            int col = row + off[b];
            float value = data[b * n + row];
            if (col >= 0 && col < n) dot += value * x[col];
        }
        y[row] += dot;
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
    int* offsets = filled<int>(7, [](int i) { return (i - 3) * (i - 3) * (i - 3) * 2; });
    float* data = filled<float>(7*700, [](int i) { return i % 4; });
    float* x = filled<float>(700, [](int i) { return i % 5; });
    float* y = filled<float>(700, [](int i) { return 1; });
    dia<<<6, 128>>>(offsets, 7, data, x, y, 700);
    show("y", y, 700);
    return 0;
}
