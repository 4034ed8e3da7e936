#include "../buffers.h"

const int N = 4096;

__global__ void cap(float *v) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (v[i] > 60) v[i] = 60;
}

int main() {
    float *v = random_buffer<float>(N);
    cap<<<N / 256, 256>>>(v);
    print_checksum(v, N);
}
