#include "../buffers.h"

const int TOKENS = 32, D = 128;

__global__ void embed(const int *ids, const float *table, float *out) {
    for (int d = threadIdx.x; d < D; d += blockDim.x) out[blockIdx.x * D + d] = table[ids[blockIdx.x] * D + d];
}

int main() {
    int *ids = random_buffer<int>(TOKENS, 50);
    float *table = random_buffer<float>(50 * D);
    float *out = random_buffer<float>(TOKENS * D);
    embed<<<TOKENS, 64>>>(ids, table, out);
    print_checksum(out, TOKENS * D);
}
