// gpu: g80
#include "../buffers.h"

const int N = 2048;

__global__ void negate(double *v, int n) {
    int i = n - 1 - (blockIdx.x * blockDim.x + threadIdx.x);
    if (i >= 0) v[i] = -v[i];  // => lane-order
}

int main() {
    double *v = random_buffer<double>(N);
    negate<<<N / 128, 128>>>(v, N);
    print_checksum(v, N);
}
