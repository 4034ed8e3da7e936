#include "../buffers.h"

#define TILE 32
const int N = 96;

__global__ void transpose(const float *in, float *out) {
    __shared__ float tile[TILE][TILE];
    int x = blockIdx.x * TILE + threadIdx.x, y = blockIdx.y * TILE + threadIdx.y;
    for (int j = 0; j < TILE; j += 8) tile[threadIdx.y + j][threadIdx.x] = in[(y + j) * N + x];
    __syncthreads();
    x = blockIdx.y * TILE + threadIdx.x, y = blockIdx.x * TILE + threadIdx.y;
    for (int j = 0; j < TILE; j += 8) out[(y + j) * N + x] = tile[threadIdx.x][threadIdx.y + j];  // => bank-conflict
}

int main() {
    float *in = random_buffer<float>(N * N);
    float *out = random_buffer<float>(N * N);
    transpose<<<dim3(3, 3), dim3(TILE, 8)>>>(in, out);
    print_checksum(out, N * N);
}
