#include "../buffers.h"

const int NA = 72, NB = 136;

__global__ void pairwise(const float2 *a, const float2 *b, float *distance, int na, int nb) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int j = blockIdx.y * blockDim.y + threadIdx.y;
    if (i >= na || j >= nb) return;
    float2 p = a[i], q = b[j];
    distance[i * nb + j] = fabsf(p.x - q.x) + fabsf(p.y - q.y);  // => swapped-dimensions
}

int main() {
    float *a = random_buffer<float>(2 * NA);
    float *b = random_buffer<float>(2 * NB);
    float *distance = random_buffer<float>(NA * NB);
    int tile = 16;
    dim3 block(tile, tile), grid((NA + tile - 1) / tile, (NB + tile - 1) / tile);
    pairwise<<<grid, block>>>((float2 *)a, (float2 *)b, distance, NA, NB);
    print_checksum(distance, NA * NB);
}
