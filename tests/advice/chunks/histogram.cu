#include "../buffers.h"

#define BINS 100
const int N = 30000;

__global__ void histogram(const unsigned char *text, int n, unsigned *bins) {
    int i = threadIdx.x + blockIdx.x * blockDim.x;
    int section = (n - 1) / (blockDim.x * gridDim.x) + 1;
    int start = i * section;
    for (int k = 0; k < section; k++) {
        if (start + k < n) {
            int letter = text[start + k];  // => chunk-per-thread
            if (letter == 7) atomicAdd(&bins[0], 1);
        }
    }
}

int main() {
    unsigned char *text = random_buffer<unsigned char>(N);
    unsigned *bins = random_buffer<unsigned>(BINS);
    histogram<<<4, 128>>>(text, N, bins);
    print_checksum(bins, BINS);
}
