#include "../zeros.h"

const int W = 4096;

__global__ void before(const float *a, const float *b, float *c) {
    int y = blockIdx.x * blockDim.x + threadIdx.x, x = blockIdx.y * blockDim.y + threadIdx.y;
    c[y * W + x] = a[y * W + x] + b[y * W + x];
}

__global__ void after(const float *a, const float *b, float *c) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    c[y * W + x] = a[y * W + x] + b[y * W + x];
}

int main() {
    before<<<dim3(W / 256, W / 1), dim3(256, 1)>>>(zeros<float>(W * W), zeros<float>(W * W), zeros<float>(W * W));
    after<<<dim3(W / 256, W / 1), dim3(256, 1)>>>(zeros<float>(W * W), zeros<float>(W * W), zeros<float>(W * W));
    return cudaDeviceSynchronize();
}
