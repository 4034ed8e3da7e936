#include "../buffers.h"

const int W = 128, H = 30;

__global__ void grey(const unsigned char *rgb, unsigned char *out, int width, int height) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < width && y < height) {
        int pixel = y * width + x;
        out[pixel] = (rgb[3 * pixel] * 77 + rgb[3 * pixel + 1] * 150 + rgb[3 * pixel + 2] * 29) >> 8;  // => array-of-structs
    }
}

int main() {
    unsigned char *rgb = random_buffer<unsigned char>(3 * W * H);
    unsigned char *out = random_buffer<unsigned char>(W * H);
    grey<<<dim3(W / 32, 4), dim3(32, 8)>>>(rgb, out, W, H);
    print_checksum(out, W * H);
}
