#include "../buffers.h"

const int N = 64 * 128;

__global__ void twice(int *v) {
    int i = threadIdx.x * gridDim.x + blockIdx.x;
    v[i] *= 2;  // => strided
}

int main() {
    int *v = random_buffer<int>(N);
    twice<<<64, 128>>>(v);
    print_checksum(v, N);
}
