#include "../buffers.h"

const int ROWS = 64, COLS = 200;

__global__ void row_sums(const int *m, int *sums) {
    int row = blockIdx.x * 4 + threadIdx.x / 32, lane = threadIdx.x % 32, sum = 0;
    for (int c = lane; c < COLS; c += 32) sum += m[row * COLS + c];
    for (int d = 16; d > 0; d /= 2) sum += __shfl_down_sync(~0u, sum, d);
    if (lane == 0) sums[row] = sum;
}

int main() {
    int *m = random_buffer<int>(ROWS * COLS);
    int *sums = random_buffer<int>(ROWS);
    row_sums<<<ROWS / 4, 128>>>(m, sums);
    print_checksum(sums, ROWS);
}
