// fix: none
#include "../buffers.h"

const int N = 4096;

__global__ void gather(const float *table, const int *index, float *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = table[index[i]];  // => data-dependent
}

int main() {
    float *table = random_buffer<float>(N);
    int *index = random_buffer<int>(N, N);
    float *out = random_buffer<float>(N);
    gather<<<N / 256, 256>>>(table, index, out);
    print_checksum(out, N);
}
