// fix: none
#include "../buffers.h"

const int W = 128, H = 34;

__global__ void copy_interior(const float *in, float *out) {
    int x = blockIdx.x * blockDim.x + threadIdx.x + 1, y = blockIdx.y + 1;
    if (x < W - 1) out[y * W + x] = in[y * W + x];  // => misaligned
}

int main() {
    float *in = random_buffer<float>(W * H);
    float *out = random_buffer<float>(W * H);
    copy_interior<<<dim3(2, H - 2), 64>>>(in, out);
    print_checksum(out, W * H);
}
