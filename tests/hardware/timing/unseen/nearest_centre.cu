#include "../zeros.h"

const int N = 1 << 20;
const int D = 32;

__global__ void before(const float *a, const float *b, float *c) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float best = 1e30f;
    for (int c = 0; c < 8; c++) {
        float sum = 0;
        for (int d = 0; d < D; d++) {
            float gap = a[i * D + d] - b[c * D + d];
            sum += gap * gap;
        }
        best = fminf(best, sum);
    }
    c[i] = best;
}

__global__ void after(const float *a, const float *b, float *c) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float best = 1e30f;
    for (int c = 0; c < 8; c++) {
        float sum = 0;
        for (int d = 0; d < D; d++) {
            float gap = a[d * N + i] - b[c * D + d];
            sum += gap * gap;
        }
        best = fminf(best, sum);
    }
    c[i] = best;
}

int main() {
    before<<<N / 256, 256>>>(zeros<float>(N * D), zeros<float>(8 * D), zeros<float>(N));
    after<<<N / 256, 256>>>(zeros<float>(N * D), zeros<float>(8 * D), zeros<float>(N));
    return cudaDeviceSynchronize();
}
