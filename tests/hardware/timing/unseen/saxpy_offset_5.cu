#include "../zeros.h"

const int N = 1 << 24;

__global__ void before(const float *a, float *b) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    b[i + 5] += 2 * a[i + 5];
}

__global__ void after(const float *a, float *b) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    b[i] += 2 * a[i];
}

int main() {
    before<<<N / 512, 512>>>(zeros<float>(N + 5), zeros<float>(N + 5));
    after<<<N / 512, 512>>>(zeros<float>(N + 5), zeros<float>(N + 5));
    return cudaDeviceSynchronize();
}
