// fix: none
#include "../buffers.h"

const int N = 2048;

__global__ void decimate(const float *in, float *out, int step) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = in[i * step];  // => strided
}

int main() {
    float *in = random_buffer<float>(N * 8);
    float *out = random_buffer<float>(N);
    decimate<<<N / 256, 256>>>(in, out, 8);
    print_checksum(out, N);
}
