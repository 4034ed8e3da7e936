#include "../buffers.h"

const int N = 16384;

__global__ void mask_bits(unsigned *words, unsigned mask) {
    unsigned first = (blockIdx.x * blockDim.x + threadIdx.x) << 3;
    for (unsigned k = 0; k < 8; k++) words[first + k] &= mask;  // => chunk-per-thread
}

int main() {
    unsigned *words = random_buffer<unsigned>(N);
    mask_bits<<<N / 8 / 256, 256>>>(words, 0x35);
    print_checksum(words, N);
}
