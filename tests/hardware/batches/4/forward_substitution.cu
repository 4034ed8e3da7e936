// Solves one small triangular system in each block.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

#define N 24
__global__ void solve(const float* L, float* b) {
    __shared__ float l[N][N];
    __shared__ float x[N];
    int t = threadIdx.x;
    for (int e = t; e < N * N; e += blockDim.x) l[e / N][e % N] = L[blockIdx.x * N * N + e];
    if (t < N) x[t] = b[blockIdx.x * N + t];
    __syncthreads();
    for (int k = 0; k < N; k++) {
        if (t == k) x[k] /= l[k][k];
        __syncthreads();
        if (t > k && t < N) x[t] -= l[t][k] * x[k];
        __syncthreads();
    }
    if (t < N) b[blockIdx.x * N + t] = x[t];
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
    float* L = filled<float>(4*N*N, [](int i) { return i % (N * N) % (N + 1) == 0 ? 64 : 1; });
    float* b = filled<float>(4*N, [](int i) { return 100 + i % 9; });
    solve<<<4, 32>>>(L, b);
    show("b", b, 4*N);
    return 0;
}
