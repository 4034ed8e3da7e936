// gpu: g80
// fix: none
#include "../buffers.h"

const int N = 4096;

__global__ void invert(unsigned char *pixels) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    pixels[i] = 255 - pixels[i];  // => narrow-words
}

int main() {
    unsigned char *pixels = random_buffer<unsigned char>(N);
    invert<<<N / 256, 256>>>(pixels);
    print_checksum(pixels, N);
}
