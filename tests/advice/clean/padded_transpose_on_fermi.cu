// gpu: fermi
#include "../buffers.h"

const int N = 64;

__global__ void transpose(const float *in, float *out) {
    __shared__ float tile[32][33];
    tile[threadIdx.y][threadIdx.x] = in[(blockIdx.y * 32 + threadIdx.y) * N + blockIdx.x * 32 + threadIdx.x];
    __syncthreads();
    out[(blockIdx.x * 32 + threadIdx.y) * N + blockIdx.y * 32 + threadIdx.x] = tile[threadIdx.x][threadIdx.y];
}

int main() {
    float *in = random_buffer<float>(N * N);
    float *out = random_buffer<float>(N * N);
    transpose<<<dim3(2, 2), dim3(32, 32)>>>(in, out);
    print_checksum(out, N * N);
}
