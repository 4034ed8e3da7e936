// A running sum over each thread's own stretch of a series.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

__global__ void average(const float* x, float* y, int per, int window) {
    int start = (blockIdx.x * blockDim.x + threadIdx.x) * per;
    float sum = 0;
    for (int k = 0; k < window; k++) sum += x[start + k];
    for (int i = start; i < start + per; i++) {
        y[i] = sum / window;
        sum += x[i + window] - x[i];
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
    float* x = filled<float>(128*11+8, [](int i) { return i % 16; });
    float* y = filled<float>(128*11, [](int i) { return 0; });
    average<<<2, 64>>>(x, y, 11, 8);
    show("y", y, 128*11);
    return 0;
}
