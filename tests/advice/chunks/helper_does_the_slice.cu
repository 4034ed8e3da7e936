#include "../buffers.h"

const int N = 8192, SLICE = 16;

__device__ void scale_range(float *v, int from, int to, float by) {
    for (int i = from; i < to; i++) v[i] *= by;  // => chunk-per-thread
}

__global__ void scale(float *v, float by) {
    int t = blockIdx.x * blockDim.x + threadIdx.x;
    scale_range(v, t * SLICE, (t + 1) * SLICE, by);
}

int main() {
    float *v = random_buffer<float>(N);
    scale<<<N / SLICE / 128, 128>>>(v, 3);
    print_checksum(v, N);
}
