// Parallel cyclic reduction of one tridiagonal system a block.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

const int N = 64;
__global__ void pcr(const float* A, const float* B, const float* C, float* D) {
    __shared__ float a[N], b[N], c[N], d[N];
    int t = threadIdx.x, g = blockIdx.x * N + t;
    a[t] = t ? A[g] : 0; b[t] = B[g]; c[t] = t < N - 1 ? C[g] : 0; d[t] = D[g];
    for (int s = 1; s < N; s *= 2) {
        __syncthreads();
        int l = max(t - s, 0), r = min(t + s, N - 1);
        float k1 = a[t] / b[l], k2 = c[t] / b[r];
        float nb = b[t] - c[l] * k1 - a[r] * k2, nd = d[t] - d[l] * k1 - d[r] * k2, na = -a[l] * k1, nc = -c[r] * k2;
        __syncthreads();
        a[t] = na; b[t] = nb; c[t] = nc; d[t] = nd;
    }
    D[g] = d[t] / b[t];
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
    float* A = filled<float>(256, [](int i) { return 1; });
    float* B = filled<float>(256, [](int i) { return 6; });
    float* C = filled<float>(256, [](int i) { return 1; });
    float* D = filled<float>(256, [](int i) { return i % 5 + 10; });
    pcr<<<4, N>>>(A, B, C, D);
    show("D", D, 256);
    return 0;
}
