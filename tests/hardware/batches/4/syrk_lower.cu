// A rank-k update of the lower triangle through two tiles.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

const int T = 8;
__global__ void syrk(const double* A, double* C, int n, int k) {
    if (blockIdx.x > blockIdx.y) return;
    __shared__ double L[T][T + 1], R[T][T + 1];
    int tx = threadIdx.x, ty = threadIdx.y, i = blockIdx.y * T + ty, j = blockIdx.x * T + tx;
    double sum = 0;
    for (int p = 0; p < k; p += T) {
        L[ty][tx] = A[i * k + p + tx];
        R[ty][tx] = A[(blockIdx.x * T + ty) * k + p + tx];
        __syncthreads();
        for (int q = 0; q < T; q++) sum += L[ty][q] * R[tx][q];
        __syncthreads();
    }
    if (j <= i) C[i * n + j] += sum;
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
    double* A = filled<double>(32*24, [](int i) { return i % 5; });
    double* C = filled<double>(32*32, [](int i) { return 1; });
    syrk<<<dim3(4, 4), dim3(T, T)>>>(A, C, 32, 24);
    show("C", C, 32*32);
    return 0;
}
