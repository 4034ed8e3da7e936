// gpu: g80
#include "../buffers.h"

const int N = 4096;

__global__ void reverseArrayBlock(int *d_out, int *d_in)
{
    int inOffset = blockDim.x * blockIdx.x;
    int outOffset = blockDim.x * (gridDim.x - 1 - blockIdx.x);
    int in = inOffset + threadIdx.x;
    int out = outOffset + (blockDim.x - 1 - threadIdx.x);
    d_out[out] = d_in[in];  // => lane-order
}

int main() {
    int *a = random_buffer<int>(N);
    int *b = random_buffer<int>(N);
    reverseArrayBlock<<<N / 256, 256>>>(b, a);
    print_checksum(b, N);
}
