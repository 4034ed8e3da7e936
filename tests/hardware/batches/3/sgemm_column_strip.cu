// Each thread computes eight rows of one column of C.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

template <int BM, int BN, int BK, int TM>
__global__ void sgemm(int M, int N, int K, const float* A, const float* B, float* C) {
    __shared__ float As[BM * BK], Bs[BK * BN];
    const int col = threadIdx.x % BN, row = threadIdx.x / BN;
    A += blockIdx.y * BM * K;
    B += blockIdx.x * BN;
    C += blockIdx.y * BM * N + blockIdx.x * BN;
    float acc[TM] = {0.0f};
    for (unsigned k0 = 0; k0 < K; k0 += BK) {
        As[threadIdx.x] = A[threadIdx.x / BK * K + threadIdx.x % BK];
        Bs[row * BN + col] = B[row * N + col];
        __syncthreads();
        A += BK;
        B += BK * N;
        for (unsigned k = 0; k < BK; ++k) {
            float b = Bs[k * BN + col];
            for (unsigned r = 0; r < TM; ++r) acc[r] += As[(row * TM + r) * BK + k] * b;
        }
        __syncthreads();
    }
    for (unsigned r = 0; r < TM; ++r) C[(row * TM + r) * N + col] = acc[r] + 0.5f * C[(row * TM + r) * N + col];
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
    float* A = filled<float>(64*32, [](int i) { return i % 5; });
    float* B = filled<float>(32*128, [](int i) { return i % 3; });
    float* C = filled<float>(64*128, [](int i) { return 2; });
    sgemm<64, 64, 8, 8><<<dim3(2, 1), 512>>>(64, 128, 32, A, B, C);
    show("C", C, 64*128);
    return 0;
}
