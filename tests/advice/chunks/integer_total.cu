#include "../buffers.h"

const int N = 32768;

__global__ void count_above(const int *values, int n, int threshold, int *total) {
    int each = n / (gridDim.x * blockDim.x);
    const int *mine = values + (blockIdx.x * blockDim.x + threadIdx.x) * each;
    int count = 0;
    for (int j = 0; j < each; ++j)
        if (mine[j] > threshold) ++count;  // => chunk-per-thread
    atomicAdd(total, count);
}

int main() {
    int *values = random_buffer<int>(N);
    int *total = random_buffer<int>(1);
    count_above<<<8, 64>>>(values, N, 50, total);
    print_checksum(total, 1);
}
