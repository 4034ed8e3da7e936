// RMS normalisation with float4 loads and a block reduction over shuffles.
#include <cstdio>
#include <vector>
#define FLOAT4(value) (reinterpret_cast<float4*>(&(value))[0])
constexpr int WARP_SIZE = 32;

__device__ __forceinline__ float warp_sum(float v) {
#pragma unroll
  for (int mask = WARP_SIZE >> 1; mask >= 1; mask >>= 1) v += __shfl_xor_sync(0xffffffff, v, mask);
  return v;
}

template <int THREADS> __device__ float block_sum(float v) {
  constexpr int WARPS = THREADS / WARP_SIZE;
  static __shared__ float partial[WARPS];
  int warp = threadIdx.x / WARP_SIZE, lane = threadIdx.x % WARP_SIZE;
  v = warp_sum(v);
  if (lane == 0) partial[warp] = v;
  __syncthreads();
  return warp_sum(lane < WARPS ? partial[lane] : 0.0f);
}

template <int THREADS> __global__ void rms_norm(float* x, float* y, float g, int N, int K) {
  int idx = (blockIdx.x * blockDim.x + threadIdx.x) * 4;
  __shared__ float s_scale;
  float4 v = FLOAT4(x[idx]);
  float squares = block_sum<THREADS>(v.x * v.x + v.y * v.y + v.z * v.z + v.w * v.w);
  if (threadIdx.x == 0) s_scale = rsqrtf(squares / K + 1e-5f);
  __syncthreads();
  float4 r;
  r.x = v.x * s_scale * g;
  r.y = v.y * s_scale * g;
  r.z = v.z * s_scale * g;
  r.w = v.w * s_scale * g;
  if (idx < N * K) FLOAT4(y[idx]) = r;
}

int main() {
  const int N = 6, K = 512;
  std::vector<float> h(N * K);
  for (int i = 0; i < N * K; ++i) h[i] = 1 + i % 13;
  float *x, *y;
  cudaMalloc(&x, N * K * sizeof(float));
  cudaMalloc(&y, N * K * sizeof(float));
  cudaMemcpy(x, h.data(), N * K * sizeof(float), cudaMemcpyHostToDevice);
  rms_norm<K / 4><<<N, K / 4>>>(x, y, 2.0f, N, K);
  cudaMemcpy(h.data(), y, N * K * sizeof(float), cudaMemcpyDeviceToHost);
  printf("%.4f %.4f\n", h.front(), h.back());
}
