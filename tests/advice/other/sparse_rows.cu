// fix: none
#include "../buffers.h"

const int ROWS = 512;

__global__ void spmv(const int *lengths, const float *values, float *y) {
    int row = blockIdx.x * blockDim.x + threadIdx.x;
    int start = row * 8 + lengths[row];
    float sum = 0;
    for (int k = start; k < start + 4; k++) sum += values[k];  // => data-dependent
    y[row] = sum;
}

int main() {
    int *lengths = random_buffer<int>(ROWS, 8);
    float *values = random_buffer<float>(ROWS * 8 + 16);
    float *y = random_buffer<float>(ROWS);
    spmv<<<ROWS / 128, 128>>>(lengths, values, y);
    print_checksum(y, ROWS);
}
