#include "../buffers.h"

const int N = 4096;

__global__ void fade(unsigned char *rgba, int pixels) {
    int p = blockIdx.x * blockDim.x + threadIdx.x;
    if (p >= pixels) return;
    unsigned char *px = rgba + 4 * p;
    px[0] /= 2;  // => array-of-structs
    px[1] /= 2;  // => array-of-structs
    px[2] /= 2;  // => array-of-structs
}

int main() {
    unsigned char *rgba = random_buffer<unsigned char>(4 * N);
    fade<<<N / 256, 256>>>(rgba, N);
    print_checksum(rgba, 4 * N);
}
