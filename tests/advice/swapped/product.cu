#include "../buffers.h"

#define M 64
#define N 96
#define K 40
#define CEIL_DIV(a, b) (((a) + (b) - 1) / (b))

__global__ void sgemm(int m, int n, int k, const float *A, const float *B, float *C) {
  const unsigned x = blockIdx.x * blockDim.x + threadIdx.x;
  const unsigned y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < m && y < n) {
    float tmp = 0.0;
    for (int i = 0; i < k; ++i) {
      tmp += A[x * k + i] * B[i * n + y];  // => swapped-dimensions
    }
    C[x * n + y] = tmp;
  }
}

int main() {
    float *A = random_buffer<float>(M * K);
    float *B = random_buffer<float>(K * N);
    float *C = random_buffer<float>(M * N);
    dim3 gridDim(CEIL_DIV(M, 32), CEIL_DIV(N, 32), 1);
    dim3 blockDim(32, 32, 1);
    sgemm<<<gridDim, blockDim>>>(M, N, K, A, B, C);
    print_checksum(C, M * N);
}
