#include "../buffers.h"

const int N = 1003;

__global__ void add(const double *a, const double *scale, double *b, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) b[i] += a[i] * scale[0];
}

int main() {
    double *a = random_buffer<double>(N);
    double *scale = random_buffer<double>(1);
    double *b = random_buffer<double>(N);
    add<<<(N + 95) / 96, 96>>>(a, scale, b, N);
    print_checksum(b, N);
}
