#include "../buffers.h"

const int N = 4096;

__global__ void upsample(const short *in, short *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = in[i / 4];
}

int main() {
    short *in = random_buffer<short>(N / 4);
    short *out = random_buffer<short>(N);
    upsample<<<N / 256, 256>>>(in, out);
    print_checksum(out, N);
}
