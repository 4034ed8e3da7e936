// gpu: g80
#include "../buffers.h"

const int W = 64, H = 24;

__global__ void mirror(const float *in, float *out) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    out[y * W + (W - 1 - x)] = in[y * W + x];  // => lane-order
}

int main() {
    float *in = random_buffer<float>(W * H);
    float *out = random_buffer<float>(W * H);
    mirror<<<dim3(W / 16, H / 8), dim3(16, 8)>>>(in, out);
    print_checksum(out, W * H);
}
