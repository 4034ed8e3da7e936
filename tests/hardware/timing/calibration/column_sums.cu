#include "../zeros.h"

const int W = 4096;

__global__ void before(const float *a, float *b) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float sum = 0;
    for (int k = 0; k < W; k++) sum += a[i * W + k];
    b[i] = sum;
}

__global__ void after(const float *a, float *b) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float sum = 0;
    for (int k = 0; k < W; k++) sum += a[k * W + i];
    b[i] = sum;
}

int main() {
    before<<<W / 128, 128>>>(zeros<float>(W * W), zeros<float>(W));
    after<<<W / 128, 128>>>(zeros<float>(W * W), zeros<float>(W));
    return cudaDeviceSynchronize();
}
