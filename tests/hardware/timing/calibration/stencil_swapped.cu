#include "../zeros.h"

const int W = 4096;

__global__ void before(const float *a, float *b) {
    int y = blockIdx.x * blockDim.x + threadIdx.x, x = blockIdx.y * blockDim.y + threadIdx.y;
    if (x > 0 && y > 0 && x < W - 1 && y < W - 1)
        b[y * W + x] = 0.25f * (a[y * W + x - 1] + a[y * W + x + 1] + a[(y - 1) * W + x] + a[(y + 1) * W + x]);
}

__global__ void after(const float *a, float *b) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x > 0 && y > 0 && x < W - 1 && y < W - 1)
        b[y * W + x] = 0.25f * (a[y * W + x - 1] + a[y * W + x + 1] + a[(y - 1) * W + x] + a[(y + 1) * W + x]);
}

int main() {
    before<<<dim3(W / 16, W / 16), dim3(16, 16)>>>(zeros<float>(W * W), zeros<float>(W * W));
    after<<<dim3(W / 16, W / 16), dim3(16, 16)>>>(zeros<float>(W * W), zeros<float>(W * W));
    return cudaDeviceSynchronize();
}
