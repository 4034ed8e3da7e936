// fix: none
#include "../buffers.h"

const int N = 2048, M = 512;

__global__ void lookup(const float *table, const unsigned short *codes, float *out, const float *gain) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float g = gain[i];
    out[i] = g * __ldg(&table[codes[i] * 2]);  // => data-dependent
}

int main() {
    float *table = random_buffer<float>(2 * M);
    unsigned short *codes = random_buffer<unsigned short>(N, M);
    float *out = random_buffer<float>(N);
    float *gain = random_buffer<float>(N);
    lookup<<<N / 256, 256>>>(table, codes, out, gain);
    print_checksum(out, N);
}
