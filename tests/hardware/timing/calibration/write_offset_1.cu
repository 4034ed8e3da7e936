#include "../zeros.h"

const int N = 1 << 25;

__global__ void before(const float *a, float *b) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    b[i + 1] = a[i];
}

__global__ void after(const float *a, float *b) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    b[i] = a[i];
}

int main() {
    before<<<N / 256, 256>>>(zeros<float>(N), zeros<float>(N + 1));
    after<<<N / 256, 256>>>(zeros<float>(N), zeros<float>(N + 1));
    return cudaDeviceSynchronize();
}
