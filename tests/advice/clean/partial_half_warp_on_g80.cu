// gpu: g80
#include "../buffers.h"

const int N = 1000;

__global__ void add(const float *a, float *b, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n && i != 5) b[i] += a[i];
}

int main() {
    float *a = random_buffer<float>(N);
    float *b = random_buffer<float>(N);
    add<<<4, 256>>>(a, b, N);
    print_checksum(b, N);
}
