#include "../zeros.h"

const int N = 1 << 23;

__global__ void before(const float *a, float *b) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float v = a[2 * i];
    for (int k = 0; k < 12; k++) v = sinf(v) + expf(-v);
    b[i] = v;
}

__global__ void after(const float *a, float *b) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float v = a[i];
    for (int k = 0; k < 12; k++) v = sinf(v) + expf(-v);
    b[i] = v;
}

int main() {
    before<<<N / 256, 256>>>(zeros<float>(2 * N), zeros<float>(N));
    after<<<N / 256, 256>>>(zeros<float>(2 * N), zeros<float>(N));
    return cudaDeviceSynchronize();
}
