#include "../zeros.h"

const int N = 1 << 23;

__global__ void before(float *a) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    a[i * 4] += 1;
}

__global__ void after(float *a) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    a[i] += 1;
}

int main() {
    before<<<N / 256, 256>>>(zeros<float>(N * 4));
    after<<<N / 256, 256>>>(zeros<float>(N * 4));
    return cudaDeviceSynchronize();
}
