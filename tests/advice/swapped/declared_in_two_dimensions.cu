#include "../buffers.h"

#define N 64
__device__ float grid_a[N][N];

__global__ void fill(float *out) {
    int i = threadIdx.x + blockIdx.x * blockDim.x;
    int j = threadIdx.y + blockIdx.y * blockDim.y;
    grid_a[i][j] = i + 2 * j;  // => swapped-dimensions
    if (i == j) out[i] = j;
}

int main() {
    float *out = random_buffer<float>(N);
    fill<<<dim3(N / 16, N / 16), dim3(16, 16)>>>(out);
    print_checksum(out, N);
}
