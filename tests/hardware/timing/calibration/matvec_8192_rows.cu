#include "../zeros.h"

const int ROWS = 8192, COLS = 4096;

__global__ void before(const float *a, const float *b, float *c) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float sum = 0;
    for (int k = 0; k < COLS; k++) sum += a[i * COLS + k] * b[k];
    c[i] = sum;
}

__global__ void after(const float *a, const float *b, float *c) {
    int row = (blockIdx.x * blockDim.x + threadIdx.x) / 32, lane = threadIdx.x % 32;
    float sum = 0;
    for (int k = lane; k < COLS; k += 32) sum += a[row * COLS + k] * b[k];
    for (int d = 16; d > 0; d /= 2) sum += __shfl_down_sync(~0u, sum, d);
    if (lane == 0) c[row] = sum;
}

int main() {
    before<<<ROWS / 256, 256>>>(zeros<float>(ROWS * COLS), zeros<float>(COLS), zeros<float>(ROWS));
    after<<<ROWS / 8, 256>>>(zeros<float>(ROWS * COLS), zeros<float>(COLS), zeros<float>(ROWS));
    return cudaDeviceSynchronize();
}
