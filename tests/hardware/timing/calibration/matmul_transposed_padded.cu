#include "../zeros.h"

const int W = 2304;

__global__ void before(const float *a, const float *b, float *c) {
    __shared__ float as[32][32], bs[32][32];
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    int tx = threadIdx.x, ty = threadIdx.y;
    float sum = 0;
    for (int t = 0; t < W; t += 32) {
        as[ty][tx] = a[y * W + t + tx];
        bs[ty][tx] = b[(blockIdx.x * 32 + ty) * W + t + tx];
        __syncthreads();
        for (int k = 0; k < 32; k++) sum += as[ty][k] * bs[tx][k];
        __syncthreads();
    }
    c[y * W + x] = sum;
}

__global__ void after(const float *a, const float *b, float *c) {
    __shared__ float as[32][32], bs[32][33];
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    int tx = threadIdx.x, ty = threadIdx.y;
    float sum = 0;
    for (int t = 0; t < W; t += 32) {
        as[ty][tx] = a[y * W + t + tx];
        bs[ty][tx] = b[(blockIdx.x * 32 + ty) * W + t + tx];
        __syncthreads();
        for (int k = 0; k < 32; k++) sum += as[ty][k] * bs[tx][k];
        __syncthreads();
    }
    c[y * W + x] = sum;
}

int main() {
    before<<<dim3(W / 32, W / 32), dim3(32, 32)>>>(zeros<float>(W * W), zeros<float>(W * W), zeros<float>(W * W));
    after<<<dim3(W / 32, W / 32), dim3(32, 32)>>>(zeros<float>(W * W), zeros<float>(W * W), zeros<float>(W * W));
    return cudaDeviceSynchronize();
}
