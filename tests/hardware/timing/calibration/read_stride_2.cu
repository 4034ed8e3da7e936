#include "../zeros.h"

const int N = 1 << 24;

__global__ void before(const float *a, float *b) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    b[i] = a[i * 2] + 1;
}

__global__ void after(const float *a, float *b) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    b[i] = a[i] + 1;
}

int main() {
    before<<<N / 256, 256>>>(zeros<float>(N * 2), zeros<float>(N));
    after<<<N / 256, 256>>>(zeros<float>(N * 2), zeros<float>(N));
    return cudaDeviceSynchronize();
}
