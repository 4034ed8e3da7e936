// Adds a bias and applies a sigmoid GELU to half-precision pairs.
#include <cuda_fp16.h>
#include <cstdio>

__device__ inline float gelu(float x) { return x / (1.0f + __expf(-1.702f * x)); }

__global__ void biasGelu(half* __restrict__ x, const half* __restrict__ bias, int rows, int cols) {
    half2* row = reinterpret_cast<half2*>(x + blockIdx.x * cols);
    const half2* b = reinterpret_cast<const half2*>(bias);
    for (int c = threadIdx.x; c < cols / 2; c += blockDim.x) {
        float2 f = __half22float2(__hadd2(row[c], __ldg(&b[c])));
        row[c] = __floats2half2_rn(gelu(f.x), gelu(f.y));
    }
}

int main() {
    const int rows = 10, cols = 300;
    half *x, *bias;
    cudaMallocManaged(&x, rows * cols * sizeof(half));
    cudaMallocManaged(&bias, cols * sizeof(half));
    for (int i = 0; i < rows * cols; i++) x[i] = __float2half(i % 9 * 0.25f);
    for (int i = 0; i < cols; i++) bias[i] = __float2half(0.5f);
    biasGelu<<<rows, 64>>>(x, bias, rows, cols);
    cudaDeviceSynchronize();
    float sum = 0;
    for (int i = 0; i < rows * cols; i++) sum += __half2float(x[i]);
    printf("%.1f\n", sum);
}
