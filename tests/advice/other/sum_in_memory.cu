#include "../buffers.h"

const int N = 512, K = 32;

__global__ void column_sums(const float *m, float *sums) {
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    for (int k = 0; k < K; k++) {
        sums[col] += m[k * N + col];  // => possible-alias
        sums[N + col] = k;
    }
}

int main() {
    float *m = random_buffer<float>(K * N);
    float *sums = random_buffer<float>(2 * N);
    column_sums<<<N / 128, 128>>>(m, sums);
    print_checksum(sums, 2 * N);
}
