#include "../buffers.h"

const int W = 96, H = 48;

__global__ void clear(float *b) {
    b[(blockIdx.x * blockDim.x + threadIdx.x) + (blockIdx.y * blockDim.y + threadIdx.y) * H] = 0;
}

__global__ void relax(const float *a, float *b) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int j = blockIdx.y * blockDim.y + threadIdx.y;
    if (i < 1 || i >= H - 1 || j < 1 || j >= W - 1) return;
    int at = i * W + j;
    b[at] = 0.25f * (a[at - 1] + a[at + 1] + a[at - W] + a[at + W]);  // => swapped-dimensions
}

int main() {
    float *a = random_buffer<float>(W * H);
    float *b = random_buffer<float>(W * H);
    dim3 block(16, 8), grid(H / 16, W / 8);
    clear<<<grid, block>>>(b);
    relax<<<grid, block>>>(a, b);
    print_checksum(b, W * H);
}
