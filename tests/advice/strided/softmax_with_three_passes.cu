#include "../buffers.h"

const int ROWS = 160, COLS = 40;

__global__ void share(const float *in, float *out, int rows, int cols) {
    int r = blockIdx.x * blockDim.x + threadIdx.x;
    if (r < rows) {
        float sum = 0;
        for (int c = 0; c < cols; c++) {
            out[r * cols + c] = in[r * cols + c] + 1;  // => strided
            sum += out[r * cols + c];
        }
        for (int c = 0; c < cols; c++) out[r * cols + c] /= sum;  // => strided
    }
}

int main() {
    float *in = random_buffer<float>(ROWS * COLS);
    float *out = random_buffer<float>(ROWS * COLS);
    share<<<2, 96>>>(in, out, ROWS, COLS);
    print_checksum(out, ROWS * COLS);
}
