#include "../buffers.h"

const int N = 3000;

__global__ void lengths(const float3 *v, float *length, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    float3 p = v[i];  // => array-of-structs
    length[i] = fabsf(p.x) + fabsf(p.y) + fabsf(p.z);
}

int main() {
    float *v = random_buffer<float>(3 * N);
    float *length = random_buffer<float>(N);
    lengths<<<(N + 127) / 128, 128>>>((float3 *)v, length, N);
    print_checksum(length, N);
}
