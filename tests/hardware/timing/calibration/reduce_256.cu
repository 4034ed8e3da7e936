#include "../zeros.h"

const int N = 1 << 24;

__global__ void before(const float *a, float *b) {
    __shared__ float s[256];
    int t = threadIdx.x;
    s[t] = a[blockIdx.x * 256 + t];
    __syncthreads();
    for (int d = 1; d < 256; d *= 2) {
        if (2 * d * t < 256) s[2 * d * t] += s[2 * d * t + d];
        __syncthreads();
    }
    if (t == 0) b[blockIdx.x] = s[0];
}

__global__ void after(const float *a, float *b) {
    __shared__ float s[256];
    int t = threadIdx.x;
    s[t] = a[blockIdx.x * 256 + t];
    __syncthreads();
    for (int d = 128; d > 0; d /= 2) {
        if (t < d) s[t] += s[t + d];
        __syncthreads();
    }
    if (t == 0) b[blockIdx.x] = s[0];
}

int main() {
    before<<<N / 256, 256>>>(zeros<float>(N), zeros<float>(N));
    after<<<N / 256, 256>>>(zeros<float>(N), zeros<float>(N));
    return cudaDeviceSynchronize();
}
