// gpu: g80
#include "../buffers.h"

const int N = 2048;

__global__ void swap_pairs(const int *in, int *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = in[i ^ 1];  // => lane-order
}

int main() {
    int *in = random_buffer<int>(N);
    int *out = random_buffer<int>(N);
    swap_pairs<<<N / 256, 256>>>(in, out);
    print_checksum(out, N);
}
