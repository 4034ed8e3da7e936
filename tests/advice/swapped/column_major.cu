#include "../buffers.h"

const int M = 96, N = 64;
#define IDX2C(i, j, ld) (((j) * (ld)) + (i))

__global__ void axpy2d(int m, int n, double alpha, const double *x, double *y) {
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (row < m && col < n) y[IDX2C(row, col, m)] += alpha * x[IDX2C(row, col, m)];  // => swapped-dimensions
}

int main() {
    double *x = random_buffer<double>(M * N);
    double *y = random_buffer<double>(M * N);
    axpy2d<<<dim3((N + 63) / 64, (M + 3) / 4), dim3(64, 4)>>>(M, N, 2.0, x, y);
    print_checksum(y, M * N);
}
