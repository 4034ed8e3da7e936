#include "../buffers.h"

const int SERIES = 192, STEPS = 64;

__global__ void smooth(const float *samples, float *smoothed, int steps) {
    int s = blockIdx.x * blockDim.x + threadIdx.x;
    float level = samples[s * steps];
    for (int t = 0; t < steps; t++) {
        level = 0.5f * level + 0.5f * samples[s * steps + t];  // => chunk-per-thread
        smoothed[s * steps + t] = level;  // => chunk-per-thread
    }
}

int main() {
    float *samples = random_buffer<float>(SERIES * STEPS);
    float *smoothed = random_buffer<float>(SERIES * STEPS);
    smooth<<<SERIES / 64, 64>>>(samples, smoothed, STEPS);
    print_checksum(smoothed, SERIES * STEPS);
}
