#include "../buffers.h"

const int N = 2048;

__global__ void shuffle(const float *in, float *out) {
    __shared__ float stage[2][32][16];
    int t = threadIdx.x, i = blockIdx.x * 1024 + t;
    stage[t / 512][t / 16 % 32][t % 16] = in[i];
    __syncthreads();
    out[i] = stage[t / 512][t % 32][t / 32 % 16];  // => bank-conflict
}

int main() {
    float *in = random_buffer<float>(N);
    float *out = random_buffer<float>(N);
    shuffle<<<2, 1024>>>(in, out);
    print_checksum(out, N);
}
