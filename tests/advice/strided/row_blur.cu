#include "../buffers.h"

const int W = 80, H = 128;

__global__ void blur_rows(const float *in, float *out, int width, int height) {
    int y = blockIdx.x * blockDim.x + threadIdx.x;
    if (y >= height) return;
    for (int x = 1; x < width - 1; x++)
        out[y * width + x] = in[y * width + x - 1] + in[y * width + x + 1];  // => strided
}

int main() {
    float *in = random_buffer<float>(W * H);
    float *out = random_buffer<float>(W * H);
    blur_rows<<<2, 64>>>(in, out, W, H);
    print_checksum(out, W * H);
}
