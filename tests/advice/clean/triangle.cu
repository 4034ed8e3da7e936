#include "../buffers.h"

const int N = 96;

__global__ void lower(const float *in, float *out) {
    int x = blockIdx.x * 32 + threadIdx.x, y = blockIdx.y * 8 + threadIdx.y;
    if (x <= y) out[y * N + x] = in[y * N + x];
    if (x > y) out[y * N + x] = 0;
}

int main() {
    float *in = random_buffer<float>(N * N);
    float *out = random_buffer<float>(N * N);
    lower<<<dim3(3, 12), dim3(32, 8)>>>(in, out);
    print_checksum(out, N * N);
}
