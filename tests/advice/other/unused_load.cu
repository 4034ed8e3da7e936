// fix: none
#include "../buffers.h"

const int N = 1024;

__global__ void bandwidth(const float *in) {
    float value = in[3 * (blockIdx.x * blockDim.x + threadIdx.x)];  // => dead-access
}

int main() {
    float *in = random_buffer<float>(3 * N);
    bandwidth<<<N / 256, 256>>>(in);
    print_checksum(in, 3 * N);
}
