#include "../zeros.h"

const int N = 1 << 24;

__global__ void before(const float *a, float *b) {
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < N; i += gridDim.x * blockDim.x) b[i] = a[i] + 1;
}

__global__ void after(const float *a, float *b) {
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < N; i += gridDim.x * blockDim.x) b[i] = a[i] + 1;
}

int main() {
    before<<<132, 128>>>(zeros<float>(N), zeros<float>(N));
    after<<<1056, 256>>>(zeros<float>(N), zeros<float>(N));
    return cudaDeviceSynchronize();
}
