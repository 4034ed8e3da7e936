#include "../buffers.h"

const int N = 2048;

struct Settings {
    float gain, offset, unused;
};

__global__ void apply(const Settings *settings, float *v) {
    Settings s = settings[blockIdx.x];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    v[i] = v[i] * s.gain + s.offset;
}

int main() {
    float *settings = random_buffer<float>(3 * 8);
    float *v = random_buffer<float>(N);
    apply<<<8, 256>>>((Settings *)settings, v);
    print_checksum(v, N);
}
