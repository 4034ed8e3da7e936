// fix: none
#include "../buffers.h"

const int N = 4096;

__device__ unsigned mix(unsigned x) {
    x ^= x << 13;
    x ^= x >> 17;
    return x ^ x << 5;
}

__global__ void probe(const int *slots, int *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = slots[mix(i + 1) & (N - 1)];  // => data-dependent
}

int main() {
    int *slots = random_buffer<int>(N);
    int *out = random_buffer<int>(N);
    probe<<<N / 256, 256>>>(slots, out);
    print_checksum(out, N);
}
