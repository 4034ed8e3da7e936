// gpu: g80
// fix: none
#include "../buffers.h"

const int N = 4096;

__global__ void scale(float *v, const float *factor) {
    float by = *factor;  // => same-address
    v[blockIdx.x * blockDim.x + threadIdx.x] *= by;
}

int main() {
    float *v = random_buffer<float>(N);
    float *factor = random_buffer<float>(1);
    scale<<<N / 256, 256>>>(v, factor);
    print_checksum(v, N);
}
