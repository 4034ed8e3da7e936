#include "../buffers.h"

const int N = 80;

__global__ void mirror_lower(const float *in, float *out) {
    int x = blockIdx.x * 16 + threadIdx.x, y = blockIdx.y * 16 + threadIdx.y;
    if (x <= y)
        out[y * N + x] = in[y * N + x];
    else
        out[y * N + x] = in[x * N + y];  // => strided
}

int main() {
    float *in = random_buffer<float>(N * N);
    float *out = random_buffer<float>(N * N);
    mirror_lower<<<dim3(N / 16, N / 16), dim3(16, 16)>>>(in, out);
    print_checksum(out, N * N);
}
