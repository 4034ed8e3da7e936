#include "../buffers.h"

const int N = 4096;

__global__ void conjugate_twice(const float *in, float *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float re = in[2 * i], im = in[2 * i + 1];  // => array-of-structs
    out[2 * i] = 2 * re;
    out[2 * i + 1] = -2 * im;
}

int main() {
    float *in = random_buffer<float>(2 * N);
    float *out = random_buffer<float>(2 * N);
    conjugate_twice<<<N / 256, 256>>>(in, out);
    print_checksum(out, 2 * N);
}
