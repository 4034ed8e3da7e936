#include "../buffers.h"

const int ROWS = 64, COLS = 96;

__global__ void transpose(const int *in, int *out, int rows, int cols) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < rows * cols) {
        int r = i / cols, c = i % cols;
        out[c * rows + r] = in[i];  // => strided
    }
}

int main() {
    int *in = random_buffer<int>(ROWS * COLS);
    int *out = random_buffer<int>(ROWS * COLS);
    transpose<<<ROWS * COLS / 256, 256>>>(in, out, ROWS, COLS);
    print_checksum(out, ROWS * COLS);
}
