#include "../buffers.h"

const int N = 1024;

struct Sums {
    float a, b, c, d, e, f, g, h;
};

__global__ void moments(const float *in, float *out) {
    __shared__ Sums sums[128];
    int t = threadIdx.x;
    float v = in[blockIdx.x * 128 + t];
    sums[t].a = v;  // => bank-conflict
    sums[t].e = v * v;  // => bank-conflict
    __syncthreads();
    out[blockIdx.x * 128 + t] = sums[127 - t].a + sums[(t + 1) % 128].e;  // => bank-conflict
}

int main() {
    float *in = random_buffer<float>(N);
    float *out = random_buffer<float>(N);
    moments<<<N / 128, 128>>>(in, out);
    print_checksum(out, N);
}
