#include "../buffers.h"

const int ROWS = 200, COLS = 72;

__global__ void normalise(const float *in, float *out, int rows, int cols) {
    int row = blockIdx.x * blockDim.x + threadIdx.x;
    if (row >= rows) return;
    const float *source = in + row * cols;
    float *target = out + row * cols;
    float top = 0;
    for (int c = 0; c < cols; c++) top = fmaxf(top, source[c]);
    for (int c = 0; c < cols; c++) {
        target[c] = source[c] / top;  // => strided
    }
}

int main() {
    float *in = random_buffer<float>(ROWS * COLS);
    float *out = random_buffer<float>(ROWS * COLS);
    normalise<<<(ROWS + 63) / 64, 64>>>(in, out, ROWS, COLS);
    print_checksum(out, ROWS * COLS);
}
