// A matrix times a vector that is staged in shared memory in pieces.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

#define BS 32
__global__ void gemv(const float* A, const float* x, float* y, int m, int n) {
    __shared__ float xs[BS];
    int row = blockIdx.x * BS + threadIdx.x;
    float sum = 0;
    for (int t = 0; t < (n + BS - 1) / BS; ++t) {
        xs[threadIdx.x] = t * BS + threadIdx.x < n ? x[t * BS + threadIdx.x] : 0.f;
        __syncthreads();
        if (row < m)
            for (int e = 0; e < BS && t * BS + e < n; ++e) sum += A[row + (t * BS + e) * m] * xs[e];
        __syncthreads();
    }
    if (row < m) y[row] = sum;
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
    float* A = filled<float>(100*75, [](int i) { return i % 5; });
    float* x = filled<float>(75, [](int i) { return i % 3; });
    float* y = filled<float>(100, [](int i) { return 0; });
    gemv<<<4, BS>>>(A, x, y, 100, 75);
    show("y", y, 100);
    return 0;
}
