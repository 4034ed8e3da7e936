#include "../buffers.h"

const int M = 32, N = 48, K = 64;

__global__ void scores(const float *q, const float *keys, float *s) {
    int col = blockIdx.x * blockDim.x + threadIdx.x, row = blockIdx.y * blockDim.y + threadIdx.y;
    if (row < M && col < N) {
        float dot = 0;
        for (int k = 0; k < K; k++) dot += q[row * K + k] * keys[col * K + k];  // => strided
        s[row * N + col] = dot;
    }
}

int main() {
    float *q = random_buffer<float>(M * K);
    float *keys = random_buffer<float>(N * K);
    float *s = random_buffer<float>(M * N);
    scores<<<dim3(2, 4), dim3(32, 8)>>>(q, keys, s);
    print_checksum(s, M * N);
}
