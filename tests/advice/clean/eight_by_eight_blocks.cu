#include "../buffers.h"

const int W = 64, H = 32;

__global__ void add(const float *a, float *b, const float *row_gain) {
    int x = blockIdx.x * 8 + threadIdx.x, y = blockIdx.y * 8 + threadIdx.y;
    b[y * W + x] += a[y * W + x] * row_gain[y];
}

int main() {
    float *a = random_buffer<float>(W * H);
    float *b = random_buffer<float>(W * H);
    float *row_gain = random_buffer<float>(H);
    add<<<dim3(W / 8, H / 8), dim3(8, 8)>>>(a, b, row_gain);
    print_checksum(b, W * H);
}
