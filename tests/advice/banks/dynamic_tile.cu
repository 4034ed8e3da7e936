#include "../buffers.h"

const int N = 64;

__global__ void transpose(const int *in, int *out, int n) {
    extern __shared__ int tile[];
    unsigned row_idx = threadIdx.y * blockDim.x + threadIdx.x;
    unsigned col_idx = threadIdx.x * blockDim.y + threadIdx.y;
    tile[row_idx] = in[(blockIdx.y * 32 + threadIdx.y) * n + blockIdx.x * 32 + threadIdx.x];
    __syncthreads();
    out[(blockIdx.x * 32 + threadIdx.y) * n + blockIdx.y * 32 + threadIdx.x] = tile[col_idx];  // => bank-conflict
}

int main() {
    int *in = random_buffer<int>(N * N);
    int *out = random_buffer<int>(N * N);
    transpose<<<dim3(2, 2), dim3(32, 32), 32 * 32 * sizeof(int)>>>(in, out, N);
    print_checksum(out, N * N);
}
