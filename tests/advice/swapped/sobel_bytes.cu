#include "../buffers.h"

#define BX 32
#define BY 4
const int WIDTH = 160, HEIGHT = 96;

__device__ __forceinline__ int index_of(int x, int y, int pitch) { return y * pitch + x; }

__global__ void edges(const unsigned char *src, short *dst, int w, int h) {
    const int y = blockIdx.x * BX + threadIdx.x;
    const int x = blockIdx.y * BY + threadIdx.y;
    if (x >= w - 1 || y >= h - 1) return;
    int here = src[index_of(x, y, w)];
    int gradient = abs(src[index_of(x + 1, y, w)] - here) + abs(src[index_of(x, y + 1, w)] - here);  // => swapped-dimensions
    dst[index_of(x, y, w)] = gradient;
}

int main() {
    unsigned char *src = random_buffer<unsigned char>(WIDTH * HEIGHT);
    short *dst = random_buffer<short>(WIDTH * HEIGHT);
    dim3 threads(BX, BY);
    dim3 blocks((HEIGHT + BX - 1) / BX, (WIDTH + BY - 1) / BY);
    edges<<<blocks, threads>>>(src, dst, WIDTH, HEIGHT);
    print_checksum(dst, WIDTH * HEIGHT);
}
