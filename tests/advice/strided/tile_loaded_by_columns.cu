#include "../buffers.h"

const int N = 64, T = 16;

__global__ void product(const float *a, const float *b, float *c) {
    __shared__ float as[T][T + 1], bs[T][T];
    int tx = threadIdx.x, ty = threadIdx.y;
    float sum = 0;
    for (int t = 0; t < N; t += T) {
        as[tx][ty] = a[(blockIdx.y * T + tx) * N + t + ty];  // => strided
        bs[ty][tx] = b[(t + ty) * N + blockIdx.x * T + tx];
        __syncthreads();
        for (int k = 0; k < T; k++) sum += as[ty][k] * bs[k][tx];
        __syncthreads();
    }
    c[(blockIdx.y * T + ty) * N + blockIdx.x * T + tx] = sum;
}

int main() {
    float *a = random_buffer<float>(N * N);
    float *b = random_buffer<float>(N * N);
    float *c = random_buffer<float>(N * N);
    product<<<dim3(N / T, N / T), dim3(T, T)>>>(a, b, c);
    print_checksum(c, N * N);
}
