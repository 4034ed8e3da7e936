#include "../buffers.h"

const int N = 4096;

__global__ void rotate(const int *in, int *out, const int *table) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[(i + 96) % N] = in[i ^ 7] + table[i % 8];
}

int main() {
    int *in = random_buffer<int>(N);
    int *out = random_buffer<int>(N);
    int *table = random_buffer<int>(8);
    rotate<<<N / 256, 256>>>(in, out, table);
    print_checksum(out, N);
}
