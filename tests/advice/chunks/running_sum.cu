#include "../buffers.h"

const int SEGMENTS = 256, LENGTH = 100;

__global__ void scan_segments(int *data, int length) {
    int segment = blockIdx.x * blockDim.x + threadIdx.x;
    int total = 0;
    for (int i = 0; i < length; i++) {
        total += data[segment * length + i];  // => chunk-per-thread
        data[segment * length + i] = total;  // => chunk-per-thread
    }
}

int main() {
    int *data = random_buffer<int>(SEGMENTS * LENGTH);
    scan_segments<<<SEGMENTS / 64, 64>>>(data, LENGTH);
    print_checksum(data, SEGMENTS * LENGTH);
}
