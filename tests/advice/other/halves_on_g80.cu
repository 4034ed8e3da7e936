// gpu: 1.1
// fix: none
#include "../buffers.h"

const int N = 2048;

__global__ void widen(const short *in, int *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = in[i];  // => narrow-words
}

int main() {
    short *in = random_buffer<short>(N);
    int *out = random_buffer<int>(N);
    widen<<<N / 256, 256>>>(in, out);
    print_checksum(out, N);
}
