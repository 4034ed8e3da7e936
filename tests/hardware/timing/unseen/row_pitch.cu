#include "../zeros.h"

const int W = 4097, H = 4096, PITCH = 4128;

__global__ void before(const float *a, float *b) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < W) b[y * W + x] = a[y * W + x] * 2;
}

__global__ void after(const float *a, float *b) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < W) b[y * PITCH + x] = a[y * PITCH + x] * 2;
}

int main() {
    before<<<dim3(W / 32 + 1, H / 8), dim3(32, 8)>>>(zeros<float>(PITCH * H), zeros<float>(PITCH * H));
    after<<<dim3(W / 32 + 1, H / 8), dim3(32, 8)>>>(zeros<float>(PITCH * H), zeros<float>(PITCH * H));
    return cudaDeviceSynchronize();
}
