#include "../buffers.h"

const int N = 64, T = 32;

__device__ float read_transposed(float tile[][T], int x, int y) { return tile[x][y]; }  // => bank-conflict

__global__ void transpose(const float *in, float *out) {
    __shared__ float tile[T][T];
    tile[threadIdx.y][threadIdx.x] = in[(blockIdx.y * T + threadIdx.y) * N + blockIdx.x * T + threadIdx.x];
    __syncthreads();
    out[(blockIdx.x * T + threadIdx.y) * N + blockIdx.y * T + threadIdx.x] = read_transposed(tile, threadIdx.x, threadIdx.y);
}

int main() {
    float *in = random_buffer<float>(N * N);
    float *out = random_buffer<float>(N * N);
    transpose<<<dim3(2, 2), dim3(T, T)>>>(in, out);
    print_checksum(out, N * N);
}
