#include "../buffers.h"

const int N = 256;

__global__ void forces(const float4 *bodies, float *out) {
    __shared__ float4 tile[64];
    float4 me = bodies[blockIdx.x * 64 + threadIdx.x];
    float sum = 0;
    for (int t = 0; t < N; t += 64) {
        tile[threadIdx.x] = bodies[t + threadIdx.x];
        __syncthreads();
        for (int j = 0; j < 64; j++) sum += (tile[j].x - me.x + tile[j].y - me.y + tile[j].z - me.z) * tile[j].w;
        __syncthreads();
    }
    out[blockIdx.x * 64 + threadIdx.x] = sum;
}

int main() {
    float *bodies = random_buffer<float>(4 * N);
    float *out = random_buffer<float>(N);
    forces<<<N / 64, 64>>>((float4 *)bodies, out);
    print_checksum(out, N);
}
