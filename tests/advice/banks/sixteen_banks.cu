// gpu: g80
#include "../buffers.h"

const int N = 64;

__global__ void transpose(const float *in, float *out) {
    __shared__ float block[16][16];
    block[threadIdx.y][threadIdx.x] = in[(blockIdx.y * 16 + threadIdx.y) * N + blockIdx.x * 16 + threadIdx.x];
    __syncthreads();
    out[(blockIdx.x * 16 + threadIdx.y) * N + blockIdx.y * 16 + threadIdx.x] = block[threadIdx.x][threadIdx.y];  // => bank-conflict
}

int main() {
    float *in = random_buffer<float>(N * N);
    float *out = random_buffer<float>(N * N);
    transpose<<<dim3(4, 4), dim3(16, 16)>>>(in, out);
    print_checksum(out, N * N);
}
