// Converts a frame with a luma plane and interleaved chroma to packed RGB.
#include <cstdint>
#include <cstdio>

struct Rgb { uint8_t r, g, b; };
__device__ static uint8_t clamp8(int v) { return v < 0 ? 0 : v > 255 ? 255 : v; }

__global__ void nv12ToRgb(const uint8_t* frame, int pitch, Rgb* out, int width, int height) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height) return;
    const uint8_t* chroma = frame + pitch * height + (y / 2) * pitch + (x & ~1);
    int luma = 298 * (frame[y * pitch + x] - 16) + 128;
    int u = chroma[0] - 128, v = chroma[1] - 128;
    out[y * width + x] = {clamp8((luma + 409 * v) >> 8), clamp8((luma - 100 * u - 208 * v) >> 8), clamp8((luma + 516 * u) >> 8)};
}

__global__ void mirror(Rgb* image, int width) {
    Rgb* row = image + blockIdx.x * width;
    if (threadIdx.x < width / 2) {
        Rgb left = row[threadIdx.x];
        row[threadIdx.x] = row[width - 1 - threadIdx.x];
        row[width - 1 - threadIdx.x] = left;
    }
}

int main() {
    const int width = 88, height = 20, pitch = 96;
    uint8_t* frame;
    Rgb* out;
    cudaMallocManaged(&frame, pitch * height * 3 / 2);
    cudaMallocManaged(&out, width * height * sizeof(Rgb));
    for (int i = 0; i < pitch * height * 3 / 2; i++) frame[i] = uint8_t(i * 5 + i / pitch);
    nv12ToRgb<<<dim3(3, 3), dim3(32, 8)>>>(frame, pitch, out, width, height);
    mirror<<<height, 64>>>(out, width);
    cudaDeviceSynchronize();
    Rgb p = out[500];
    printf("#%02x%02x%02x\n", p.r, p.g, p.b);
}
