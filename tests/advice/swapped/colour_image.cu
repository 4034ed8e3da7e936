#include "../buffers.h"

const int W = 96, H = 64;

__global__ void invert(unsigned char *image, int width, int height) {
    int y = blockIdx.x * blockDim.x + threadIdx.x;
    int x = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height) return;
    for (int c = 0; c < 3; c++) image[(y * width + x) * 3 + c] ^= 0xff;  // => swapped-dimensions
}

int main() {
    unsigned char *image = random_buffer<unsigned char>(3 * W * H);
    invert<<<dim3(H / 32, W / 32), dim3(32, 32)>>>(image, W, H);
    print_checksum(image, 3 * W * H);
}
