#include "../buffers.h"

#define THREADS 128
#define SLICE 24
#define BLOCKS 6

__global__ void partial_sums(const float *data, float *partial) {
	int t = blockIdx.x * THREADS + threadIdx.x;
	float sum = 0;
	for (int i = t * SLICE; i < (t + 1) * SLICE; i++)
		sum += data[i];  // => chunk-per-thread
	partial[t] = sum;
}

int main() {
    float *data = random_buffer<float>(BLOCKS * THREADS * SLICE);
    float *partial = random_buffer<float>(BLOCKS * THREADS);
    partial_sums<<<BLOCKS, THREADS>>>(data, partial);
    print_checksum(partial, BLOCKS * THREADS);
}
