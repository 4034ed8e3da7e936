#include "../zeros.h"

const int N = 1 << 24;
const int CHUNK = 4;

__global__ void before(const float *a, float *b) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    for (int k = 0; k < CHUNK; k++) b[i * CHUNK + k] = a[i * CHUNK + k] * 2;
}

__global__ void after(const float *a, float *b) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    for (int k = 0; k < CHUNK; k++) b[k * (N / CHUNK) + i] = a[k * (N / CHUNK) + i] * 2;
}

int main() {
    before<<<N / CHUNK / 256, 256>>>(zeros<float>(N), zeros<float>(N));
    after<<<N / CHUNK / 256, 256>>>(zeros<float>(N), zeros<float>(N));
    return cudaDeviceSynchronize();
}
