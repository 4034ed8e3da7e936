// fix: none
#include "../buffers.h"

#define TILE 32
#define S(r, c) smem[(r) * TILE + (c)]
const int N = 64;

__global__ void transpose(const float *in, float *out) {
    __shared__ float smem[TILE * TILE];
    S(threadIdx.y, threadIdx.x) = in[(blockIdx.y * TILE + threadIdx.y) * N + blockIdx.x * TILE + threadIdx.x];
    __syncthreads();
    out[(blockIdx.x * TILE + threadIdx.y) * N + blockIdx.y * TILE + threadIdx.x] = S(threadIdx.x, threadIdx.y);  // => bank-conflict
}

int main() {
    float *in = random_buffer<float>(N * N);
    float *out = random_buffer<float>(N * N);
    transpose<<<dim3(2, 2), dim3(TILE, TILE)>>>(in, out);
    print_checksum(out, N * N);
}
