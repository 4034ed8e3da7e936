#include "../buffers.h"

const int N = 8192, BINS = 32, THREADS = 64;

__global__ void histogram(const int *in, int *out) {
    __shared__ int counts[THREADS * BINS];
    for (int b = 0; b < BINS; b++) counts[threadIdx.x * BINS + b] = 0;
    for (int i = threadIdx.x; i < N; i += THREADS) counts[threadIdx.x * BINS + in[i] % 2] += 1;  // => bank-conflict
    __syncthreads();
    if (threadIdx.x < BINS) {
        int sum = 0;
        for (int t = 0; t < THREADS; t++) sum += counts[t * BINS + threadIdx.x];
        out[threadIdx.x] = sum;
    }
}

int main() {
    int *in = random_buffer<int>(N);
    int *out = random_buffer<int>(BINS);
    histogram<<<1, THREADS>>>(in, out);
    print_checksum(out, BINS);
}
