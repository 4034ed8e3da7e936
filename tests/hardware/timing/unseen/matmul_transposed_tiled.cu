#include "../zeros.h"

const int W = 2176;

__global__ void before(const float *a, const float *b, float *c) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    float sum = 0;
    for (int k = 0; k < W; k++) sum += a[y * W + k] * b[x * W + k];
    c[y * W + x] = sum;
}

__global__ void after(const float *a, const float *b, float *c) {
    __shared__ float as[16][16], bs[16][17];
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    int tx = threadIdx.x, ty = threadIdx.y;
    float sum = 0;
    for (int t = 0; t < W; t += 16) {
        as[ty][tx] = a[y * W + t + tx];
        bs[ty][tx] = b[(blockIdx.x * 16 + ty) * W + t + tx];
        __syncthreads();
        for (int k = 0; k < 16; k++) sum += as[ty][k] * bs[tx][k];
        __syncthreads();
    }
    c[y * W + x] = sum;
}

int main() {
    before<<<dim3(W / 16, W / 16), dim3(16, 16)>>>(zeros<float>(W * W), zeros<float>(W * W), zeros<float>(W * W));
    after<<<dim3(W / 16, W / 16), dim3(16, 16)>>>(zeros<float>(W * W), zeros<float>(W * W), zeros<float>(W * W));
    return cudaDeviceSynchronize();
}
