// A row pass and a column pass over a pitched image, with the weights in constant memory.
#include <cstdio>
#include <vector>
#define RADIUS 3
#define TILE 64
__constant__ float c_weights[2 * RADIUS + 1];

__global__ void rows(float* dst, const float* src, int w, size_t pitch) {
    __shared__ float line[TILE + 2 * RADIUS];
    const float* in = (const float*)((const char*)src + blockIdx.y * pitch);
    int x0 = blockIdx.x * TILE;
    for (int i = threadIdx.x; i < TILE + 2 * RADIUS; i += TILE) {
        int x = x0 + i - RADIUS;
        line[i] = (x >= 0 && x < w) ? in[x] : 0;
    }
    __syncthreads();
    float sum = 0;
#pragma unroll
    for (int k = -RADIUS; k <= RADIUS; k++) sum += c_weights[RADIUS + k] * line[threadIdx.x + RADIUS + k];
    if (x0 + threadIdx.x < w) ((float*)((char*)dst + blockIdx.y * pitch))[x0 + threadIdx.x] = sum;
}

__global__ void columns(float* dst, const float* src, int w, int h, int stride) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y;
    if (x >= w) return;
    float sum = 0;
    for (int k = max(-RADIUS, -y); k <= min(RADIUS, h - 1 - y); k++) sum += c_weights[RADIUS + k] * src[(y + k) * stride + x];
    dst[y * stride + x] = sum;
}

int main() {
    const int w = 150, h = 20;
    const float weights[] = {1, 6, 15, 20, 15, 6, 1};
    cudaMemcpyToSymbol(c_weights, weights, sizeof(weights));
    std::vector<float> image(w * h);
    for (int i = 0; i < w * h; i++) image[i] = i % 11;
    float *a, *b;
    size_t pitch;
    cudaMallocPitch(&a, &pitch, w * sizeof(float), h);
    cudaMallocPitch(&b, &pitch, w * sizeof(float), h);
    cudaMemcpy2D(a, pitch, image.data(), w * sizeof(float), w * sizeof(float), h, cudaMemcpyHostToDevice);
    dim3 grid((w + TILE - 1) / TILE, h);
    rows<<<grid, TILE>>>(b, a, w, pitch);
    columns<<<grid, TILE>>>(a, b, w, h, pitch / sizeof(float));
    cudaMemcpy2D(image.data(), w * sizeof(float), a, pitch, w * sizeof(float), h, cudaMemcpyDeviceToHost);
    printf("%.0f %.0f\n", image[0], image[10 * w + 75]);
}
