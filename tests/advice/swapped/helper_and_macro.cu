#include "../buffers.h"

#define AT(m, r, c) m[(r) * WIDTH + (c)]
const int WIDTH = 128, HEIGHT = 64;

__device__ int brighten(const int *image, int r, int c) {
    return min(AT(image, r, c) + 40, 255);
}

__global__ void filter(const int *in, int *out) {
    int r = threadIdx.x + blockIdx.x * 16, c = threadIdx.y + blockIdx.y * 16;
    AT(out, r, c) = brighten(in, r, c) + AT(out, r, c);  // => swapped-dimensions
}

int main() {
    int *in = random_buffer<int>(WIDTH * HEIGHT);
    int *out = random_buffer<int>(WIDTH * HEIGHT);
    filter<<<dim3(HEIGHT / 16, WIDTH / 16), dim3(16, 16)>>>(in, out);
    print_checksum(out, WIDTH * HEIGHT);
}
