#include "../zeros.h"

const int W = 8192;

__global__ void before(const unsigned char *a, unsigned char *b) {
    int y = blockIdx.x * blockDim.x + threadIdx.x, x = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < 1 || y < 1 || x >= W - 1 || y >= W - 1) return;
    int sum = 0;
    for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++) sum += a[(y + dy) * W + x + dx];
    b[y * W + x] = sum / 9;
}

__global__ void after(const unsigned char *a, unsigned char *b) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < 1 || y < 1 || x >= W - 1 || y >= W - 1) return;
    int sum = 0;
    for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++) sum += a[(y + dy) * W + x + dx];
    b[y * W + x] = sum / 9;
}

int main() {
    before<<<dim3(W / 32, W / 8), dim3(32, 8)>>>(zeros<unsigned char>(W * W), zeros<unsigned char>(W * W));
    after<<<dim3(W / 32, W / 8), dim3(32, 8)>>>(zeros<unsigned char>(W * W), zeros<unsigned char>(W * W));
    return cudaDeviceSynchronize();
}
