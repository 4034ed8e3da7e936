// fix: none
#include "../buffers.h"

const int N = 4096;

__global__ void difference(const float *in, float *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float next = in[i + 1];  // => misaligned
    out[i] = next - in[i];
}

int main() {
    float *in = random_buffer<float>(N + 1);
    float *out = random_buffer<float>(N);
    difference<<<N / 256, 256>>>(in, out);
    print_checksum(out, N);
}
