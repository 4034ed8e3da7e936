// An escape-time picture, coloured from a table and written as four separate bytes.
#include <stdio.h>
#define DIM 64

__device__ int escape(int x, int y) {
    int cr = (x - 44) * 192, ci = (y - DIM / 2) * 192, zr = 0, zi = 0, n = 0;
    for (; n < 31 && zr * zr + zi * zi < (4 << 24); n++) {
        int t = ((zr * zr - zi * zi) >> 12) + cr;
        zi = ((zr * zi) >> 11) + ci;
        zr = t;
    }
    return n;
}

__global__ void draw(unsigned char *ptr, const uchar3 *palette) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    int offset = x + y * DIM;
    uchar3 colour = palette[escape(x, y)];
    ptr[offset*4 + 0] = colour.x;
    ptr[offset*4 + 1] = colour.y;
    ptr[offset*4 + 2] = colour.z;
    ptr[offset*4 + 3] = 255;
}

int main() {
    uchar3 palette[32], *d_palette;
    for (int i = 0; i < 32; i++) palette[i] = make_uchar3(8 * i, 255 - i, i * i % 256);
    static unsigned char bitmap[DIM * DIM * 4];
    unsigned char *d_bitmap;
    cudaMalloc(&d_bitmap, sizeof(bitmap));
    cudaMalloc(&d_palette, sizeof(palette));
    cudaMemcpy(d_palette, palette, sizeof(palette), cudaMemcpyHostToDevice);
    draw<<<dim3(DIM / 8, DIM / 8), dim3(8, 8)>>>(d_bitmap, d_palette);
    cudaMemcpy(bitmap, d_bitmap, sizeof(bitmap), cudaMemcpyDeviceToHost);
    unsigned hash = 5381;
    for (size_t i = 0; i < sizeof(bitmap); i++) hash = hash * 33 ^ bitmap[i];
    printf("%08x\n", hash);
}
