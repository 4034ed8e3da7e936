// Each thread computes a column of TM results from tiles in shared memory.
#include <cstdio>
#include <vector>
#define CEIL_DIV(M, N) (((M) + (N)-1) / (N))

template <const int BM, const int BN, const int BK, const int TM>
__global__ void sgemm1D(int M, int N, int K, float alpha, const float *A, const float *B, float beta, float *C) {
  const uint cRow = blockIdx.y, cCol = blockIdx.x;
  const int threadCol = threadIdx.x % BN;
  const int threadRow = threadIdx.x / BN;
  __shared__ float As[BM * BK];
  __shared__ float Bs[BK * BN];
  A += cRow * BM * K;
  B += cCol * BN;
  C += cRow * BM * N + cCol * BN;
  const uint innerColA = threadIdx.x % BK, innerRowA = threadIdx.x / BK;
  const uint innerColB = threadIdx.x % BN, innerRowB = threadIdx.x / BN;
  float results[TM] = {0.0};
  for (uint bk = 0; bk < K; bk += BK) {
    As[innerRowA * BK + innerColA] = A[innerRowA * K + innerColA];
    Bs[innerRowB * BN + innerColB] = B[innerRowB * N + innerColB];
    __syncthreads();
    A += BK;
    B += BK * N;
    for (uint dot = 0; dot < BK; ++dot) {
      float b = Bs[dot * BN + threadCol];
      for (uint r = 0; r < TM; ++r) results[r] += As[(threadRow * TM + r) * BK + dot] * b;
    }
    __syncthreads();
  }
  for (uint r = 0; r < TM; ++r) {
    C[(threadRow * TM + r) * N + threadCol] = alpha * results[r] + beta * C[(threadRow * TM + r) * N + threadCol];
  }
}

float *upload(int count, int period) {
  std::vector<float> host(count);
  for (int i = 0; i < count; i++) host[i] = i % period;
  float *device = nullptr;
  cudaMalloc(&device, sizeof(float) * count);
  cudaMemcpy(device, host.data(), sizeof(float) * count, cudaMemcpyHostToDevice);
  return device;
}

int main() {
  constexpr int M = 64, N = 128, K = 32;
  float *A = upload(M * K, 3), *B = upload(K * N, 7), *C = upload(M * N, 2);
  dim3 gridDim(CEIL_DIV(N, 64), CEIL_DIV(M, 64));
  dim3 blockDim(64 * 64 / 8);
  sgemm1D<64, 64, 8, 8><<<gridDim, blockDim>>>(M, N, K, 1.f, A, B, 2.f, C);
  float corner[2];
  cudaMemcpy(corner, C + M * N - 2, sizeof corner, cudaMemcpyDeviceToHost);
  printf("%.1f %.1f\n", corner[0], corner[1]);
}
