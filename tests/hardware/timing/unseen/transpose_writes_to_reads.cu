#include "../zeros.h"

const int W = 4096;

__global__ void before(const float *a, float *b) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    b[x * W + y] = a[y * W + x];
}

__global__ void after(const float *a, float *b) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    b[y * W + x] = a[x * W + y];
}

int main() {
    before<<<dim3(W / 32, W / 8), dim3(32, 8)>>>(zeros<float>(W * W), zeros<float>(W * W));
    after<<<dim3(W / 32, W / 8), dim3(32, 8)>>>(zeros<float>(W * W), zeros<float>(W * W));
    return cudaDeviceSynchronize();
}
