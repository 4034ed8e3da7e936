// Products with a matrix and its transpose, accumulating in global memory.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

#define NX 72
#define NY 50
__global__ void first(float* A, float* x, float* tmp) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < NX) { tmp[i] = 0; for (int j = 0; j < NY; j++) tmp[i] += A[i * NY + j] * x[j]; }
}
__global__ void second(float* A, float* y, float* tmp) {
    int j = blockIdx.x * blockDim.x + threadIdx.x;
    if (j < NY) for (int i = 0; i < NX; i++) y[j] += A[i * NY + j] * tmp[i];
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
    float* A = filled<float>(NX*NY, [](int i) { return i % 3; });
    float* x = filled<float>(NY, [](int i) { return i % 2; });
    float* tmp = filled<float>(NX, [](int i) { return 0; });
    float* y = filled<float>(NY, [](int i) { return 0; });
    first<<<3, 32>>>(A, x, tmp);
    second<<<2, 32>>>(A, y, tmp);
    show("y", y, NY);
    return 0;
}
