// fix: none
#include "../buffers.h"

const unsigned N = 4096;

__global__ void scatter(const int *in, int *out) {
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    out[(i * 2654435761u) % N] = in[i];  // => data-dependent
}

int main() {
    int *in = random_buffer<int>(N);
    int *out = random_buffer<int>(N);
    scatter<<<N / 256, 256>>>(in, out);
    print_checksum(out, N);
}
