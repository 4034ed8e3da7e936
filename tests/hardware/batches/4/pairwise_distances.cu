// Squared distances between all rows, written to both halves.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

__global__ void distances(const float* x, float* d, int n, int dim) {
    int i = blockIdx.y * blockDim.y + threadIdx.y, j = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n || j >= n || j > i) return;
    const float *a = x + i * dim, *b = x + j * dim;
    float s = 0;
    for (const float* end = a + dim; a != end; ++a, ++b) s += (*a - *b) * (*a - *b);
    d[i * n + j] = d[j * n + i] = s;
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
    float* x = filled<float>(45*13, [](int i) { return i % 9; });
    float* d = filled<float>(45*45, [](int i) { return 0; });
    distances<<<dim3(3, 3), dim3(16, 16)>>>(x, d, 45, 13);
    show("d", d, 45*45);
    return 0;
}
