#include "../zeros.h"

const int N = 1 << 22;
struct Record { float v[16]; };

__global__ void before(const Record *p, const float *a, float *b) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float sum = 0;
    for (int k = 0; k < 16; k++) sum += p[i].v[k];
    b[i] = sum;
}

__global__ void after(const Record *p, const float *a, float *b) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float sum = 0;
    for (int k = 0; k < 16; k++) sum += a[k * N + i];
    b[i] = sum;
}

int main() {
    before<<<N / 256, 256>>>(zeros<Record>(N), zeros<float>(16 * N), zeros<float>(N));
    after<<<N / 256, 256>>>(zeros<Record>(N), zeros<float>(16 * N), zeros<float>(N));
    return cudaDeviceSynchronize();
}
