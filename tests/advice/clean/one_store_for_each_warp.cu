#include "../buffers.h"

const int N = 4096;

__global__ void dot(const int *a, const int *b, int *total, int *per_warp) {
    __shared__ int warps[8];
    int i = blockIdx.x * blockDim.x + threadIdx.x, v = a[i] * b[i];
    for (int d = 16; d > 0; d >>= 1) v += __shfl_xor_sync(0xffffffff, v, d);
    if (threadIdx.x % 32 == 0) warps[threadIdx.x / 32] = per_warp[i / 32] = v;
    __syncthreads();
    if (threadIdx.x < 8) atomicAdd(total, warps[threadIdx.x]);
}

int main() {
    int *a = random_buffer<int>(N);
    int *b = random_buffer<int>(N);
    int *total = random_buffer<int>(1);
    int *per_warp = random_buffer<int>(N / 32);
    dot<<<N / 256, 256>>>(a, b, total, per_warp);
    print_checksum(total, 1);
}
