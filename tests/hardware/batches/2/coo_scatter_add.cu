// A sparse product in coordinate form, summed with atomics.
#include <cstdio>
#include <cstdlib>

struct Coo { unsigned nonzeros; unsigned *row, *col; int* value; };

__global__ void spmv(const Coo m, const int* x, int* y) {
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < m.nonzeros) atomicAdd(&y[m.row[i]], m.value[i] * x[m.col[i]]);
}

int main() {
    const int n = 400;
    Coo m;
    m.nonzeros = 2500;
    int *x, *y;
    cudaMallocManaged(&m.row, m.nonzeros * 4);
    cudaMallocManaged(&m.col, m.nonzeros * 4);
    cudaMallocManaged(&m.value, m.nonzeros * 4);
    cudaMallocManaged(&x, n * 4);
    cudaMallocManaged(&y, n * 4);
    for (unsigned i = 0; i < m.nonzeros; i++) {
        m.row[i] = i * n / m.nonzeros;
        m.col[i] = rand() % n;
        m.value[i] = rand() % 9;
    }
    for (int i = 0; i < n; i++) x[i] = i, y[i] = 0;
    spmv<<<(m.nonzeros + 255) / 256, 256>>>(m, x, y);
    cudaDeviceSynchronize();
    printf("y[0] = %d, y[%d] = %d\n", y[0], n - 1, y[n - 1]);
}
