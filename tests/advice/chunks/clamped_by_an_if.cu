#include "../buffers.h"

const int N = 9001;

__global__ void fill_ramp(double *out, int n, double step) {
    int id = blockIdx.x * blockDim.x + threadIdx.x;
    int count = (n + gridDim.x * blockDim.x - 1) / (gridDim.x * blockDim.x);
    int lo = id * count, hi = lo + count;
    if (hi > n) hi = n;
    for (int i = lo; i < hi; i++) out[i] = i * step;  // => chunk-per-thread
}

int main() {
    double *out = random_buffer<double>(N);
    fill_ramp<<<3, 96>>>(out, N, 0.25);
    print_checksum(out, N);
}
