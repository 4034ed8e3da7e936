#include "../zeros.h"

const int N = 1 << 24;
__device__ unsigned hash(unsigned v) {
    v = (v ^ v >> 16) * 0x7feb352du;
    v = (v ^ v >> 15) * 0x846ca68bu;
    return v ^ v >> 16;
}

__global__ void before(const float *a, float *b) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    b[i] = a[hash(i) % 262144];
}

__global__ void after(const float *a, float *b) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    b[i] = a[i % 262144];
}

int main() {
    before<<<N / 256, 256>>>(zeros<float>(N), zeros<float>(N));
    after<<<N / 256, 256>>>(zeros<float>(N), zeros<float>(N));
    return cudaDeviceSynchronize();
}
