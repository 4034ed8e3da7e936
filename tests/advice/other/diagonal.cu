// fix: none
#include "../buffers.h"

const int N = 256;

__global__ void add_identity(float *m, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) m[i * n + i] += 1;  // => strided
}

int main() {
    float *m = random_buffer<float>(N * N);
    add_identity<<<1, N>>>(m, N);
    print_checksum(m, N * N);
}
