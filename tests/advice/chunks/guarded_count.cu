#include "../buffers.h"

const int PIECES = 1000, PIECE = 12;

__global__ void negate(const double *in, double *out, int pieces) {
    size_t p = blockIdx.x * (size_t)blockDim.x + threadIdx.x;
    if (p >= pieces) return;
    for (int e = 0; e < PIECE; e++) out[PIECE * p + e] = -in[PIECE * p + e];  // => chunk-per-thread
}

int main() {
    double *in = random_buffer<double>(PIECES * PIECE);
    double *out = random_buffer<double>(PIECES * PIECE);
    negate<<<(PIECES + 255) / 256, 256>>>(in, out, PIECES);
    print_checksum(out, PIECES * PIECE);
}
