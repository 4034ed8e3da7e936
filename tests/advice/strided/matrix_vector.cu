#include "../buffers.h"

const int ROWS = 300, COLS = 100;

__global__ void gemv(const float *A, const float *x, float *y, int rows, int cols) {
    int row = blockIdx.x * blockDim.x + threadIdx.x;
    if (row < rows) {
        float sum = y[row];
        for (int k = 0; k < cols; k++) sum += A[row * cols + k] * x[k];  // => strided
        y[row] = sum;
    }
}

int main() {
    float *A = random_buffer<float>(ROWS * COLS);
    float *x = random_buffer<float>(COLS);
    float *y = random_buffer<float>(ROWS);
    gemv<<<(ROWS + 127) / 128, 128>>>(A, x, y, ROWS, COLS);
    print_checksum(y, ROWS);
}
