#include "../buffers.h"

const int N = 12288;
constexpr int ILP = 6;

__global__ void polynomial(const float *__restrict__ x, float *__restrict__ y) {
    const int base = ILP * (blockIdx.x * blockDim.x + threadIdx.x);
    float v[ILP];
#pragma unroll
    for (int k = 0; k < ILP; k++) v[k] = x[base + k];  // => chunk-per-thread
#pragma unroll
    for (int k = 0; k < ILP; k++) y[base + k] = v[k] + 2;  // => chunk-per-thread
}

int main() {
    float *x = random_buffer<float>(N);
    float *y = random_buffer<float>(N);
    polynomial<<<N / ILP / 128, 128>>>(x, y);
    print_checksum(y, N);
}
