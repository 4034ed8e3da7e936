// A tiled product with B stored transposed, and a fused bias.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

constexpr int TILE = 16;
__global__ void linear(const float* x, const float* w, const float* bias, float* y, int M, int N, int K) {
    __shared__ float xs[TILE][TILE], ws[TILE][TILE];
    int tx = threadIdx.x, ty = threadIdx.y, m = blockIdx.y * TILE + ty, n = blockIdx.x * TILE + tx;
    float acc = 0;
    for (int k0 = 0; k0 < K; k0 += TILE) {
        xs[ty][tx] = (m < M && k0 + tx < K) ? x[m * K + k0 + tx] : 0.f;
        ws[ty][tx] = (blockIdx.x * TILE + ty < N && k0 + tx < K) ? w[(blockIdx.x * TILE + ty) * K + k0 + tx] : 0.f;
        __syncthreads();
        for (int k = 0; k < TILE; k++) acc += xs[ty][k] * ws[tx][k];
        __syncthreads();
    }
    if (m < M && n < N) y[m * N + n] = fmaxf(acc + bias[n], 0.f);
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
    float* x = filled<float>(20*70, [](int i) { return i % 4; });
    float* w = filled<float>(40*70, [](int i) { return i % 3; });
    float* bias = filled<float>(40, [](int i) { return i; });
    float* y = filled<float>(800, [](int i) { return 0; });
    linear<<<dim3(3, 2), dim3(16, 16)>>>(x, w, bias, y, 20, 40, 70);
    show("y", y, 800);
    return 0;
}
