#include "../buffers.h"

const int N = 48;

__global__ void product(const float *a, const float *b, float *c, int n) {
    int col = blockIdx.x * blockDim.x + threadIdx.x, row = blockIdx.y * blockDim.y + threadIdx.y;
    float sum = 0;
    for (int k = 0; k < n; k++) sum += a[row * n + k] * b[k * n + col];
    c[row * n + col] = sum;
}

int main() {
    float *a = random_buffer<float>(N * N);
    float *b = random_buffer<float>(N * N);
    float *c = random_buffer<float>(N * N);
    product<<<dim3(3, 3), dim3(16, 16)>>>(a, b, c, N);
    print_checksum(c, N * N);
}
