#include "../zeros.h"

const int N = 1 << 24;

__global__ void before(const float *a, float *b) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float re = a[2 * i], im = a[2 * i + 1];
    b[2 * i] = re * re - im * im;
    b[2 * i + 1] = 2 * re * im;
}

__global__ void after(const float *a, float *b) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float2 v = ((const float2 *)a)[i];
    ((float2 *)b)[i] = make_float2(v.x * v.x - v.y * v.y, 2 * v.x * v.y);
}

int main() {
    before<<<N / 256, 256>>>(zeros<float>(2 * N), zeros<float>(2 * N));
    after<<<N / 256, 256>>>(zeros<float>(2 * N), zeros<float>(2 * N));
    return cudaDeviceSynchronize();
}
