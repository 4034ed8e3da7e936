#include "../buffers.h"

const int N = 1024, BINS = 16;

template <int THREADS>
__global__ void private_bins(const int *in, int *out) {
    __shared__ int bins[THREADS][BINS];
    for (int b = 0; b < BINS; b++) bins[threadIdx.x][b] = in[b * N + blockIdx.x * THREADS + threadIdx.x];  // => bank-conflict
    __syncthreads();
    int sum = 0;
    for (int b = 0; b < BINS; b++) sum += bins[THREADS - 1 - threadIdx.x][b] * b;  // => bank-conflict
    out[blockIdx.x * THREADS + threadIdx.x] = sum;
}

int main() {
    int *in = random_buffer<int>(N * BINS);
    int *out = random_buffer<int>(N);
    private_bins<128><<<N / 128, 128>>>(in, out);
    print_checksum(out, N);
}
