#include "../buffers.h"

const int ROWS = 256, COLS = 48;

__device__ float sum_of(const float *v, int n) {
    float sum = 0;
    for (int i = 0; i < n; i++) sum += v[i];  // => strided
    return sum;
}

__global__ void row_sums(const float *m, float *sums, int cols) {
    int row = blockIdx.x * blockDim.x + threadIdx.x;
    sums[row] = sum_of(m + row * cols, cols);
}

int main() {
    float *m = random_buffer<float>(ROWS * COLS);
    float *sums = random_buffer<float>(ROWS);
    row_sums<<<ROWS / 128, 128>>>(m, sums, COLS);
    print_checksum(sums, ROWS);
}
