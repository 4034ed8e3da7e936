#include "../zeros.h"

const int N = 1 << 24;

__global__ void before(const float *a, float *b) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float v = a[i];
    for (int k = 0; k < 3; k++) b[3 * i + k] = v + k;
}

__global__ void after(const float *a, float *b) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float v = a[i];
    for (int k = 0; k < 3; k++) b[k * N + i] = v + k;
}

int main() {
    before<<<N / 256, 256>>>(zeros<float>(N), zeros<float>(3 * N));
    after<<<N / 256, 256>>>(zeros<float>(N), zeros<float>(3 * N));
    return cudaDeviceSynchronize();
}
