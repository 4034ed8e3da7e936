#include "../buffers.h"

const int N = 4096;

__global__ void reverse(const float4 *in, float4 *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[N / 4 - 1 - i] = in[i];
}

int main() {
    float *in = random_buffer<float>(N);
    float *out = random_buffer<float>(N);
    reverse<<<N / 1024, 256>>>((float4 *)in, (float4 *)out);
    print_checksum(out, N);
}
