#include "../buffers.h"

const int W = 70, H = 20;

struct Pixel {
    unsigned char r, g, b;
};

__global__ void swap_channels(Pixel *image, int width, int height) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height) return;
    Pixel *p = &image[y * width + x];
    unsigned char red = p->r;  // => array-of-structs
    p->r = p->b;  // => array-of-structs
    p->g /= 2;  // => array-of-structs
    p->b = red;
}

int main() {
    unsigned char *image = random_buffer<unsigned char>(3 * W * H);
    swap_channels<<<dim3(2, H / 2), dim3(64, 2)>>>((Pixel *)image, W, H);
    print_checksum(image, 3 * W * H);
}
