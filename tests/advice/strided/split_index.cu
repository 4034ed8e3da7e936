#include "../buffers.h"

const int ROWS = 64, COLS = 160;

__global__ void add_bias(float *m, const float *bias, int rows, int cols) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= rows * cols) return;
    int r = i % rows, c = i / rows;
    m[r * cols + c] += bias[c];  // => strided
}

int main() {
    float *m = random_buffer<float>(ROWS * COLS);
    float *bias = random_buffer<float>(COLS);
    add_bias<<<ROWS * COLS / 256, 256>>>(m, bias, ROWS, COLS);
    print_checksum(m, ROWS * COLS);
}
