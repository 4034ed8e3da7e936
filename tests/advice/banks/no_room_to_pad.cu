#include "../buffers.h"

const int ROWS = 96, COLS = 128;

__global__ void row_sums(const float *in, float *out) {
    __shared__ float m[ROWS][COLS];
    for (int r = 0; r < ROWS; r++) m[r][threadIdx.x] = in[r * COLS + threadIdx.x];
    __syncthreads();
    if (threadIdx.x >= ROWS) return;
    float sum = 0;
    for (int c = 0; c < COLS; c++) sum += m[threadIdx.x][c];  // => bank-conflict
    out[threadIdx.x] = sum;
}

int main() {
    float *in = random_buffer<float>(ROWS * COLS);
    float *out = random_buffer<float>(ROWS);
    row_sums<<<1, COLS>>>(in, out);
    print_checksum(out, ROWS);
}
