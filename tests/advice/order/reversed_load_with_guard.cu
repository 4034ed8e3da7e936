// gpu: 1.1
#include "../buffers.h"

const int N = 4000;

__global__ void add_mirrored(const float *a, const float *b, float *c, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    c[i] = a[i] + b[n - 1 - i];  // => lane-order
}

int main() {
    float *a = random_buffer<float>(N);
    float *b = random_buffer<float>(N);
    float *c = random_buffer<float>(N);
    add_mirrored<<<(N + 127) / 128, 128>>>(a, b, c, N);
    print_checksum(c, N);
}
