#include "../buffers.h"

const int N = 64, T = 16;

__global__ void product(const float *a, const float *b, float *c) {
    __shared__ float as[T][T], bs[T][T];
    int tx = threadIdx.x, ty = threadIdx.y, row = blockIdx.y * T + ty, col = blockIdx.x * T + tx;
    float sum = 0;
    for (int t = 0; t < N; t += T) {
        as[ty][tx] = a[row * N + t + tx];
        bs[ty][tx] = b[(t + ty) * N + col];
        __syncthreads();
        for (int k = 0; k < T; k++) sum += as[ty][k] * bs[k][tx];
        __syncthreads();
    }
    c[row * N + col] = sum;
}

int main() {
    float *a = random_buffer<float>(N * N);
    float *b = random_buffer<float>(N * N);
    float *c = random_buffer<float>(N * N);
    product<<<dim3(N / T, N / T), dim3(T, T)>>>(a, b, c);
    print_checksum(c, N * N);
}
