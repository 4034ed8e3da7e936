#include "../buffers.h"

const int N = 8192, RUN = 16;

__global__ void copy_scaled(const float *in, float *out) {
    int t = blockIdx.x * blockDim.x + threadIdx.x;
    in += t * RUN;
    out += t * RUN;
    for (int k = 0; k < RUN; k++) out[k] = 0.5f * in[k];  // => chunk-per-thread
}

int main() {
    float *in = random_buffer<float>(N);
    float *out = random_buffer<float>(N);
    copy_scaled<<<N / RUN / 64, 64>>>(in, out);
    print_checksum(out, N);
}
