#include "../zeros.h"

const int N = 1 << 26;

__global__ void before(const unsigned char *a, unsigned char *b) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    b[i] = ~a[i];
}

__global__ void after(const unsigned char *a, unsigned char *b) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    ((unsigned *)b)[i] = ~((const unsigned *)a)[i];
}

int main() {
    before<<<N / 256, 256>>>(zeros<unsigned char>(N), zeros<unsigned char>(N));
    after<<<N / 1024, 256>>>(zeros<unsigned char>(N), zeros<unsigned char>(N));
    return cudaDeviceSynchronize();
}
