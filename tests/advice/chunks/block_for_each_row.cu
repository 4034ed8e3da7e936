#include "../buffers.h"

const int ROWS = 12, COLS = 1024;

__global__ void row_totals(const int *m, int *totals) {
    const int *row = m + blockIdx.x * COLS;
    int span = COLS / blockDim.x, sum = 0;
    for (int c = threadIdx.x * span; c < (threadIdx.x + 1) * span; c++) sum += row[c];  // => chunk-per-thread
    atomicAdd(&totals[blockIdx.x], sum);
}

int main() {
    int *m = random_buffer<int>(ROWS * COLS);
    int *totals = random_buffer<int>(ROWS);
    row_totals<<<ROWS, 64>>>(m, totals);
    print_checksum(totals, ROWS);
}
