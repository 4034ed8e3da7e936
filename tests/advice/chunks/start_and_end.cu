#include "../buffers.h"

const int N = 20011;

__global__ void square(const int *in, int *out, int n) {
    int tid = blockIdx.x * blockDim.x + threadIdx.x;
    int threads = gridDim.x * blockDim.x;
    int chunk = (n + threads - 1) / threads;
    int start = tid * chunk;
    int end = min(start + chunk, n);
    for (int i = start; i < end; i++) out[i] = in[i] * in[i];  // => chunk-per-thread
}

int main() {
    int *in = random_buffer<int>(N);
    int *out = random_buffer<int>(N);
    square<<<4, 128>>>(in, out, N);
    print_checksum(out, N);
}
