// Sobel edges, through a helper that clamps to the border.
#include <cstdio>
#include <cstdint>
#include <cstdlib>

__device__ __forceinline__ int pixel(const uint8_t* img, int x, int y, int width, int height) {
    x = min(max(x, 0), width - 1);
    y = min(max(y, 0), height - 1);
    return img[y * width + x];
}

__global__ void sobel(const uint8_t* src, uint8_t* dst, int width, int height) {
    int x = threadIdx.x + blockIdx.x * blockDim.x;
    int y = threadIdx.y + blockIdx.y * blockDim.y;
    if (x >= width || y >= height) return;
    int gx = -pixel(src, x - 1, y - 1, width, height) - 2 * pixel(src, x - 1, y, width, height)
             - pixel(src, x - 1, y + 1, width, height) + pixel(src, x + 1, y - 1, width, height)
             + 2 * pixel(src, x + 1, y, width, height) + pixel(src, x + 1, y + 1, width, height);
    int gy = -pixel(src, x - 1, y - 1, width, height) - 2 * pixel(src, x, y - 1, width, height)
             - pixel(src, x + 1, y - 1, width, height) + pixel(src, x - 1, y + 1, width, height)
             + 2 * pixel(src, x, y + 1, width, height) + pixel(src, x + 1, y + 1, width, height);
    dst[y * width + x] = min(abs(gx) + abs(gy), 255);
}

int main() {
    int width = 100, height = 60;
    uint8_t *src, *dst;
    cudaMallocManaged(&src, width * height);
    cudaMallocManaged(&dst, width * height);
    srand(7);
    for (int i = 0; i < width * height; i++) src[i] = rand() % 40;
    dim3 threads(32, 8), blocks((width + 31) / 32, (height + 7) / 8);
    sobel<<<blocks, threads>>>(src, dst, width, height);
    cudaDeviceSynchronize();
    int edges = 0;
    for (int i = 0; i < width * height; i++) edges += dst[i] > 80;
    printf("%d edge pixels\n", edges);
}
