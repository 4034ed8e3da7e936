#include "../zeros.h"

const int N = 1 << 17;
const int D = 128;

__global__ void before(const float *a, float *b) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float top = -1e30f, sum = 0;
    for (int k = 0; k < D; k++) top = fmaxf(top, a[i * D + k]);
    for (int k = 0; k < D; k++) sum += __expf(a[i * D + k] - top);
    for (int k = 0; k < D; k++) b[i * D + k] = __expf(a[i * D + k] - top) / sum;
}

__global__ void after(const float *a, float *b) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float top = -1e30f, sum = 0;
    for (int k = 0; k < D; k++) top = fmaxf(top, a[k * N + i]);
    for (int k = 0; k < D; k++) sum += __expf(a[k * N + i] - top);
    for (int k = 0; k < D; k++) b[k * N + i] = __expf(a[k * N + i] - top) / sum;
}

int main() {
    before<<<N / 256, 256>>>(zeros<float>(N * D), zeros<float>(N * D));
    after<<<N / 256, 256>>>(zeros<float>(N * D), zeros<float>(N * D));
    return cudaDeviceSynchronize();
}
