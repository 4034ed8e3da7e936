#include "../zeros.h"

const int N = 1 << 25;

__global__ void before(const unsigned char *a, unsigned char *b) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    b[i] = (a[3 * i] + a[3 * i + 1] + a[3 * i + 2]) / 3;
}

__global__ void after(const unsigned char *a, unsigned char *b) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    b[i] = (a[i] + a[N + i] + a[2 * N + i]) / 3;
}

int main() {
    before<<<N / 256, 256>>>(zeros<unsigned char>(3 * N), zeros<unsigned char>(N));
    after<<<N / 256, 256>>>(zeros<unsigned char>(3 * N), zeros<unsigned char>(N));
    return cudaDeviceSynchronize();
}
