// Per-column statistics in two passes, one thread a column.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

__global__ void stats(const float* x, float* mean, float* var, int rows, int cols) {
    int c = blockIdx.x * blockDim.x + threadIdx.x;
    if (c >= cols) return;
    mean[c] = 0;
    for (int r = 0; r < rows; r++) mean[c] += x[r * cols + c];
    mean[c] /= rows;
    float s = 0;
    for (int r = 0; r < rows; r++) s += (x[r * cols + c] - mean[c]) * (x[r * cols + c] - mean[c]);
    var[c] = s / rows;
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
    float* x = filled<float>(27*150, [](int i) { return i % 11; });
    float* mean = filled<float>(150, [](int i) { return 0; });
    float* var = filled<float>(150, [](int i) { return 0; });
    stats<<<3, 64>>>(x, mean, var, 27, 150);
    show("mean", mean, 150);
    show("var", var, 150);
    return 0;
}
