#include "../buffers.h"

const int N = 2048, RADIUS = 8, BLOCK = 128;

__global__ void smooth(const float *in, float *out) {
    __shared__ float tile[BLOCK + 2 * RADIUS];
    int i = blockIdx.x * BLOCK + threadIdx.x + RADIUS, t = threadIdx.x + RADIUS;
    tile[t] = in[i];
    if (threadIdx.x < RADIUS) {
        tile[t - RADIUS] = in[i - RADIUS];
        tile[t + BLOCK] = in[i + BLOCK];
    }
    __syncthreads();
    float sum = 0;
    for (int k = -RADIUS; k <= RADIUS; k++) sum += tile[t + k];
    out[i] = sum;
}

int main() {
    float *in = random_buffer<float>(N + 2 * RADIUS);
    float *out = random_buffer<float>(N + 2 * RADIUS);
    smooth<<<N / BLOCK, BLOCK>>>(in, out);
    print_checksum(out, N + 2 * RADIUS);
}
