#include "../buffers.h"

const int N = 16384, THREADS = 128;

template <typename T, int ITEMS>
__global__ void block_max(const T *in, T *out) {
    __shared__ T best[THREADS];
    const int first = (blockIdx.x * THREADS + threadIdx.x) * ITEMS;
    T mine = in[first];
    for (int k = 1; k < ITEMS; ++k) mine = max(mine, in[first + k]);  // => chunk-per-thread
    best[threadIdx.x] = mine;
    __syncthreads();
    for (int s = THREADS / 2; s > 0; s /= 2) {
        if (threadIdx.x < s) best[threadIdx.x] = max(best[threadIdx.x], best[threadIdx.x + s]);
        __syncthreads();
    }
    if (threadIdx.x == 0) out[blockIdx.x] = best[0];
}

int main() {
    int *in = random_buffer<int>(N, 100000);
    int *out = random_buffer<int>(8);
    block_max<int, 16><<<8, THREADS>>>(in, out);
    print_checksum(out, 8);
}
