// Each thread accumulates a 4x4 patch from register copies of a transposed tile.
#include <cstdio>
#define OFFSET(row, col, ld) ((row) * (ld) + (col))
#define FETCH4(p) (*reinterpret_cast<float4*>(&(p)))

__global__ void sgemm(float* __restrict__ a, float* __restrict__ b, float* __restrict__ c, int M, int N, int K) {
    constexpr int BM = 32, BN = 32, BK = 8, T = 4;
    __shared__ __align__(16) float s_a[BK][BM];
    __shared__ __align__(16) float s_b[BK][BN];
    const int tx = threadIdx.x, ty = threadIdx.y, tid = ty * blockDim.x + tx;
    float acc[T][T] = {};
    for (int bk = 0; bk < K; bk += BK) {
        float4 part = FETCH4(a[OFFSET(blockIdx.y * BM + tid / 2, bk + tid % 2 * 4, K)]);
        s_a[tid % 2 * 4 + 0][tid / 2] = part.x;
        s_a[tid % 2 * 4 + 1][tid / 2] = part.y;
        s_a[tid % 2 * 4 + 2][tid / 2] = part.z;
        s_a[tid % 2 * 4 + 3][tid / 2] = part.w;
        FETCH4(s_b[tid / 8][tid % 8 * 4]) = FETCH4(b[OFFSET(bk + tid / 8, blockIdx.x * BN + tid % 8 * 4, N)]);
        __syncthreads();
        #pragma unroll
        for (int k = 0; k < BK; k++) {
            float ra[T], rb[T];
            for (int i = 0; i < T; i++) ra[i] = s_a[k][ty * T + i];
            for (int j = 0; j < T; j++) rb[j] = s_b[k][tx * T + j];
            for (int i = 0; i < T; i++)
                for (int j = 0; j < T; j++) acc[i][j] = __fmaf_rn(ra[i], rb[j], acc[i][j]);
        }
        __syncthreads();
    }
    for (int i = 0; i < T; i++)
        for (int j = 0; j < T; j++) c[OFFSET(blockIdx.y * BM + ty * T + i, blockIdx.x * BN + tx * T + j, N)] = acc[i][j];
}

int main() {
    const int M = 64, N = 64, K = 24;
    float *a, *b, *c;
    cudaMallocManaged(&a, M * K * sizeof(float));
    cudaMallocManaged(&b, K * N * sizeof(float));
    cudaMallocManaged(&c, M * N * sizeof(float));
    for (int i = 0; i < M * K; i++) a[i] = i % 5, b[i] = i % 3;
    sgemm<<<dim3(N / 32, M / 32), dim3(8, 8)>>>(a, b, c, M, N, K);
    cudaDeviceSynchronize();
    printf("%.0f %.0f\n", c[65], c[M * N - 1]);
}
