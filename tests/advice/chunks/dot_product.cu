#include "../buffers.h"

const int N = 16384, THREADS = 256;

__global__ void dot(const float *a, const float *b, float *partial, int n) {
    __shared__ float cache[THREADS];
    int per_thread = n / (gridDim.x * blockDim.x);
    int offset = (blockIdx.x * blockDim.x + threadIdx.x) * per_thread;
    float sum = 0;
    for (int i = 0; i < per_thread; i++) sum += a[offset + i] * b[offset + i];  // => chunk-per-thread
    cache[threadIdx.x] = sum;
    __syncthreads();
    for (int s = THREADS / 2; s > 0; s >>= 1) {
        if (threadIdx.x < s) cache[threadIdx.x] += cache[threadIdx.x + s];
        __syncthreads();
    }
    if (threadIdx.x == 0) partial[blockIdx.x] = cache[0];
}

int main() {
    float *a = random_buffer<float>(N);
    float *b = random_buffer<float>(N);
    float *partial = random_buffer<float>(4);
    dot<<<4, THREADS>>>(a, b, partial, N);
    print_checksum(partial, 4);
}
