#include "../buffers.h"

const int BATCH = 4, IN = 80, OUT = 128;

__global__ void linear(const float *x, const float *w, const float *bias, float *y) {
    int o = blockIdx.x * blockDim.x + threadIdx.x, b = blockIdx.y;
    if (o >= OUT) return;
    float acc = bias[o];
    for (int i = 0; i < IN; i++) acc += w[o * IN + i] * x[b * IN + i];  // => strided
    y[b * OUT + o] = acc > 0 ? acc : 0;
}

int main() {
    float *x = random_buffer<float>(BATCH * IN);
    float *w = random_buffer<float>(OUT * IN);
    float *bias = random_buffer<float>(OUT);
    float *y = random_buffer<float>(BATCH * OUT);
    linear<<<dim3(OUT / 64, BATCH), 64>>>(x, w, bias, y);
    print_checksum(y, BATCH * OUT);
}
