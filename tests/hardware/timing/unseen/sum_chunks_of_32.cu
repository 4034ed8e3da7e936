#include "../zeros.h"

const int N = 1 << 25;
const int CHUNK = 32;

__global__ void before(const float *a, float *b) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float sum = 0;
    for (int k = 0; k < CHUNK; k++) sum += a[i * CHUNK + k];
    b[i] = sum;
}

__global__ void after(const float *a, float *b) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float sum = 0;
    for (int k = 0; k < CHUNK; k++) sum += a[k * (N / CHUNK) + i];
    b[i] = sum;
}

int main() {
    before<<<N / CHUNK / 256, 256>>>(zeros<float>(N), zeros<float>(N / CHUNK));
    after<<<N / CHUNK / 256, 256>>>(zeros<float>(N), zeros<float>(N / CHUNK));
    return cudaDeviceSynchronize();
}
