// Counts letters, each thread taking a contiguous section of the text.
#include <cstdio>
#include <string>
#define NUM_BINS 7

__global__ void histo(const char* text, unsigned length, unsigned* bins, int perThread) {
    __shared__ unsigned local[NUM_BINS];
    for (unsigned b = threadIdx.x; b < NUM_BINS; b += blockDim.x) local[b] = 0u;
    __syncthreads();
    unsigned tid = blockIdx.x * blockDim.x + threadIdx.x;
    for (unsigned i = tid * perThread; i < min((tid + 1) * perThread, length); ++i) {
        int position = text[i] - 'a';
        if (position >= 0 && position < 26) atomicAdd(&local[position / 4], 1);
    }
    __syncthreads();
    for (unsigned b = threadIdx.x; b < NUM_BINS; b += blockDim.x) {
        if (local[b] > 0) atomicAdd(&bins[b], local[b]);
    }
}

int main() {
    std::string text;
    for (int i = 0; i < 120; i++) text += "the quick brown fox jumps over " + std::to_string(i) + " lazy dogs. ";
    char* d_text;
    unsigned *d_bins, bins[NUM_BINS];
    cudaMalloc(&d_text, text.size());
    cudaMalloc(&d_bins, sizeof bins);
    cudaMemset(d_bins, 0, sizeof bins);
    cudaMemcpy(d_text, text.c_str(), text.size(), cudaMemcpyHostToDevice);
    histo<<<4, 128>>>(d_text, text.length(), d_bins, 11);
    cudaMemcpy(bins, d_bins, sizeof bins, cudaMemcpyDeviceToHost);
    for (int b = 0; b < NUM_BINS; b++) printf("%c: %u\n", 'a' + 4 * b, bins[b]);
}
