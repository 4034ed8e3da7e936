#include "../zeros.h"

const int N = 1 << 23;

__global__ void before(const float *a, float *b) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float v = a[4 * i];
    for (int k = 0; k < 400; k++) v = v * v + 0.25f;
    b[i] = v;
}

__global__ void after(const float *a, float *b) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float v = a[i];
    for (int k = 0; k < 400; k++) v = v * v + 0.25f;
    b[i] = v;
}

int main() {
    before<<<N / 256, 256>>>(zeros<float>(4 * N), zeros<float>(N));
    after<<<N / 256, 256>>>(zeros<float>(4 * N), zeros<float>(N));
    return cudaDeviceSynchronize();
}
