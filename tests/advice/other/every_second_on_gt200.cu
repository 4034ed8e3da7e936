// gpu: gt200
// fix: none
#include "../buffers.h"

const int N = 4096;

__global__ void evens(const float *in, float *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = in[2 * i];  // => strided
}

int main() {
    float *in = random_buffer<float>(2 * N);
    float *out = random_buffer<float>(N);
    evens<<<N / 256, 256>>>(in, out);
    print_checksum(out, N);
}
