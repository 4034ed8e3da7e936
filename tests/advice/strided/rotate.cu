#include "../buffers.h"

const int W = 96, H = 64;

__global__ void rotate90(const uchar4 *src, uchar4 *dst, int w, int h) {
    const unsigned x = blockIdx.x * blockDim.x + threadIdx.x;
    const unsigned y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < w && y < h) {
        const unsigned from = y * w + x;
        const unsigned to = x * h + (h - 1 - y);
        dst[to] = src[from];  // => strided
    }
}

int main() {
    int *src = random_buffer<int>(W * H, 1000000);
    int *dst = random_buffer<int>(W * H);
    rotate90<<<dim3(W / 32, H / 16), dim3(32, 16)>>>((uchar4 *)src, (uchar4 *)dst, W, H);
    print_checksum(dst, W * H);
}
