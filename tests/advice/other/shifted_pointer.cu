// fix: none
#include "../buffers.h"

const int N = 4096;

__global__ void twice(double *v) {
    v[blockIdx.x * blockDim.x + threadIdx.x] *= 2;  // => misaligned
}

int main() {
    double *v = random_buffer<double>(N + 1);
    twice<<<N / 256, 256>>>(v + 1);
    print_checksum(v, N + 1);
}
