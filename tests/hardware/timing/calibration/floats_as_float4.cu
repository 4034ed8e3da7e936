#include "../zeros.h"

const int N = 1 << 25;

__global__ void before(const float *a, float *b) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    b[i] = a[i];
}

__global__ void after(const float *a, float *b) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    ((float4 *)b)[i] = ((const float4 *)a)[i];
}

int main() {
    before<<<N / 256, 256>>>(zeros<float>(N), zeros<float>(N));
    after<<<N / 1024, 256>>>(zeros<float>(N), zeros<float>(N));
    return cudaDeviceSynchronize();
}
