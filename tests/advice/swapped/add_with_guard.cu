#include "../buffers.h"

const int ROWS = 100, COLS = 168;

__global__ void add(const float *a, const float *b, float *c, int rows, int cols) {
    int row = blockIdx.x * blockDim.x + threadIdx.x;
    int col = blockIdx.y * blockDim.y + threadIdx.y;
    if (row < rows && col < cols) c[row * cols + col] = a[row * cols + col] + b[row * cols + col];  // => swapped-dimensions
}

int main() {
    float *a = random_buffer<float>(ROWS * COLS);
    float *b = random_buffer<float>(ROWS * COLS);
    float *c = random_buffer<float>(ROWS * COLS);
    dim3 block(32, 8);
    dim3 grid((ROWS + block.x - 1) / block.x, (COLS + block.y - 1) / block.y);
    add<<<grid, block>>>(a, b, c, ROWS, COLS);
    print_checksum(c, ROWS * COLS);
}
