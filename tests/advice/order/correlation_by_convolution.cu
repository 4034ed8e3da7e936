// gpu: g80
#include "../buffers.h"

const int N = 1024, TAPS = 4;

__global__ void weigh(const float *signal, const float *window, float *out) {
    int base = blockIdx.x * blockDim.x;
    float w = window[blockDim.x - 1 - threadIdx.x];  // => lane-order
    out[base + threadIdx.x] = signal[base + threadIdx.x] * w;
}

int main() {
    float *signal = random_buffer<float>(N);
    float *window = random_buffer<float>(256);
    float *out = random_buffer<float>(N);
    weigh<<<N / 256, 256>>>(signal, window, out);
    print_checksum(out, N);
}
