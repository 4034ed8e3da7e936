#include "../buffers.h"

const int N = 4096;

__global__ void reduce(const double *in, double *out) {
    __shared__ double s[256];
    int t = threadIdx.x;
    s[t] = in[blockIdx.x * 256 + t];
    __syncthreads();
    for (int d = 128; d > 0; d >>= 1) {
        if (t < d) s[t] += s[t + d];
        __syncthreads();
    }
    if (t == 0) out[blockIdx.x] = s[0];
}

int main() {
    double *in = random_buffer<double>(N);
    double *out = random_buffer<double>(N / 256);
    reduce<<<N / 256, 256>>>(in, out);
    print_checksum(out, N / 256);
}
