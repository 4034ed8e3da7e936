#include "../buffers.h"

const int ROWS = 128, COLS = 96;

__global__ void relu(float *m) {
    int row = threadIdx.x, col = blockIdx.x;
    m[row * COLS + col] = fmaxf(m[row * COLS + col] - 50, 0.0f);  // => strided
}

int main() {
    float *m = random_buffer<float>(ROWS * COLS);
    relu<<<COLS, ROWS>>>(m);
    print_checksum(m, ROWS * COLS);
}
