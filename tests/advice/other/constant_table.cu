// fix: none
#include "../buffers.h"

const int N = 1024;
__constant__ float weights[32] = {1, 2, 3, 4, 5, 6, 7, 8};

__global__ void weigh(float *v) {
    v[blockIdx.x * blockDim.x + threadIdx.x] *= weights[threadIdx.x % 32];  // => divergent-constant
}

int main() {
    float *v = random_buffer<float>(N);
    weigh<<<N / 256, 256>>>(v);
    print_checksum(v, N);
}
