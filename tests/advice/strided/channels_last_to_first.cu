#include "../buffers.h"

const int PIXELS = 640, CHANNELS = 32;

__global__ void to_planes(const float *hwc, float *chw) {
    int p = blockIdx.x * blockDim.x + threadIdx.x;
    int c = blockIdx.y * blockDim.y + threadIdx.y;
    if (p < PIXELS && c < CHANNELS) {
        float v = hwc[p * CHANNELS + c];  // => strided
        chw[c * PIXELS + p] = (v - 50) / 4;
    }
}

int main() {
    float *hwc = random_buffer<float>(PIXELS * CHANNELS);
    float *chw = random_buffer<float>(PIXELS * CHANNELS);
    to_planes<<<dim3(PIXELS / 32, CHANNELS / 8), dim3(32, 8)>>>(hwc, chw);
    print_checksum(chw, PIXELS * CHANNELS);
}
