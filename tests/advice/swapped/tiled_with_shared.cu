// fix: none
#include "../buffers.h"

const int N = 64, T = 16;

__global__ void product(const float *a, const float *b, float *c) {
    __shared__ float as[T][T], bs[T][T];
    int r = threadIdx.x, s = threadIdx.y;
    int row = blockIdx.x * T + r, col = blockIdx.y * T + s;
    float sum = 0;
    for (int t = 0; t < N; t += T) {
        as[s][r] = a[row * N + t + s];  // => swapped-dimensions
        bs[s][r] = b[(t + r) * N + col];  // => swapped-dimensions
        __syncthreads();
        for (int k = 0; k < T; k++) sum += as[k][r] * bs[s][k];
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
