// fix: none
#include "../buffers.h"

const int N = 4096;

__global__ void pair_sums(int *v) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i % 2 == 0) v[i] += 1;  // => strided
}

int main() {
    int *v = random_buffer<int>(N);
    pair_sums<<<N / 256, 256>>>(v);
    print_checksum(v, N);
}
