#include "../zeros.h"

const int N = 1 << 24;

__global__ void before(const float *a, float *b) {
    __shared__ float s[256 * 16 + 1];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    s[threadIdx.x * 16] = a[i];
    __syncthreads();
    float sum = 0;
    for (int k = 0; k < 1; k++) sum += s[(threadIdx.x + k) % 256 * 16];
    b[i] = sum;
}

__global__ void after(const float *a, float *b) {
    __shared__ float s[256 * 1 + 1];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    s[threadIdx.x * 1] = a[i];
    __syncthreads();
    float sum = 0;
    for (int k = 0; k < 1; k++) sum += s[(threadIdx.x + k) % 256 * 1];
    b[i] = sum;
}

int main() {
    before<<<N / 256, 256>>>(zeros<float>(N), zeros<float>(N));
    after<<<N / 256, 256>>>(zeros<float>(N), zeros<float>(N));
    return cudaDeviceSynchronize();
}
