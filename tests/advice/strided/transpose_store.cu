#include "../buffers.h"

const int W = 100, H = 72;

__global__ void transpose(const float *in, float *out, int width, int height) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height) return;
    // Rows become columns.
    out[x * height + y] = in[y * width + x];  // => strided
}

int main() {
    float *in = random_buffer<float>(W * H);
    float *out = random_buffer<float>(W * H);
    dim3 block(16, 16);
    transpose<<<dim3((W + 15) / 16, (H + 15) / 16), block>>>(in, out, W, H);
    print_checksum(out, W * H);
}
