#include "../buffers.h"

const int N = 12288;

__global__ void increment(int *data, int n, int per_thread) {
    int i = (blockIdx.x * blockDim.x + threadIdx.x) * per_thread;
    int last = i + per_thread;
    while (i < last && i < n) {
        data[i] += 1;  // => chunk-per-thread
        i++;
    }
}

int main() {
    int *data = random_buffer<int>(N);
    increment<<<8, 128>>>(data, N, 12);
    print_checksum(data, N);
}
