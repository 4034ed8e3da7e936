#include "../zeros.h"

__global__ void before(const float *a, float *b) {
    b[threadIdx.x] = a[threadIdx.x];
}

__global__ void after(const float *a, float *b) {
    b[threadIdx.x] = 0;
}

int main() {
    before<<<1, 256>>>(zeros<float>(256), zeros<float>(256));
    after<<<1, 256>>>(zeros<float>(256), zeros<float>(256));
    return cudaDeviceSynchronize();
}
