#include "../zeros.h"

const int N = 1 << 23;

__global__ void before(double *a) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    a[i * 6] += 1;
}

__global__ void after(double *a) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    a[i] += 1;
}

int main() {
    before<<<N / 256, 256>>>(zeros<double>(N * 6));
    after<<<N / 256, 256>>>(zeros<double>(N * 6));
    return cudaDeviceSynchronize();
}
