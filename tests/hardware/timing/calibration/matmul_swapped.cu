#include "../zeros.h"

const int W = 2304;

__global__ void before(const float *a, const float *b, float *c) {
    int y = blockIdx.x * blockDim.x + threadIdx.x, x = blockIdx.y * blockDim.y + threadIdx.y;
    float sum = 0;
    for (int k = 0; k < W; k++) sum += a[y * W + k] * b[k * W + x];
    c[y * W + x] = sum;
}

__global__ void after(const float *a, const float *b, float *c) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    float sum = 0;
    for (int k = 0; k < W; k++) sum += a[y * W + k] * b[k * W + x];
    c[y * W + x] = sum;
}

int main() {
    before<<<dim3(W / 32, W / 32), dim3(32, 32)>>>(zeros<float>(W * W), zeros<float>(W * W), zeros<float>(W * W));
    after<<<dim3(W / 32, W / 32), dim3(32, 32)>>>(zeros<float>(W * W), zeros<float>(W * W), zeros<float>(W * W));
    return cudaDeviceSynchronize();
}
