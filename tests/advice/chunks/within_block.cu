#include "../buffers.h"

const int ITEMS = 16, BLOCK = 64, N = 10 * ITEMS * BLOCK - 37;

__global__ void clamp_all(float *v, int n) {
    int base = blockIdx.x * (ITEMS * BLOCK) + threadIdx.x * ITEMS;
#pragma unroll
    for (int i = 0; i < ITEMS; i++) {
        if (base + i >= n) break;
        v[base + i] = fminf(v[base + i], 50.0f);  // => chunk-per-thread
    }
}

int main() {
    float *v = random_buffer<float>(N);
    clamp_all<<<10, BLOCK>>>(v, N);
    print_checksum(v, N);
}
