#include "../buffers.h"

#define DIM 64
const int TILES = 4;

__global__ void row_totals(const int *in, int *out) {
    __shared__ int tile[DIM][DIM];
    for (int r = 0; r < DIM; r++) tile[r][threadIdx.x] = in[(blockIdx.x * DIM + r) * DIM + threadIdx.x];
    __syncthreads();
    int sum = 0;
    for (int c = 0; c < DIM; c++) sum += tile[threadIdx.x][c];  // => bank-conflict
    out[blockIdx.x * DIM + threadIdx.x] = sum;
}

int main() {
    int *in = random_buffer<int>(TILES * DIM * DIM);
    int *out = random_buffer<int>(TILES * DIM);
    row_totals<<<TILES, DIM>>>(in, out);
    print_checksum(out, TILES * DIM);
}
