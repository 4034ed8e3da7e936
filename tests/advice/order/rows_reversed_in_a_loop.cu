// gpu: g80
#include "../buffers.h"

const int W = 128, H = 8;

__global__ void flip(const float *in, float *out) {
    const float *src = in + blockIdx.x * W;
    for (int base = 0; base < W; base += blockDim.x) {
        int x = base + threadIdx.x;
        out[blockIdx.x * W + x] = src[W - 1 - x];  // => lane-order
    }
}

int main() {
    float *in = random_buffer<float>(W * H);
    float *out = random_buffer<float>(W * H);
    flip<<<H, 32>>>(in, out);
    print_checksum(out, W * H);
}
