// Sorts each block's keys one bit at a time, with a scan in shared memory.
#include <cstdint>
#include <cstdio>
constexpr int kThreads = 128;

__device__ int inclusiveScan(int* s) {
    for (int d = 1; d < kThreads; d <<= 1) {
        int add = threadIdx.x >= d ? s[threadIdx.x - d] : 0;
        __syncthreads();
        s[threadIdx.x] += add;
        __syncthreads();
    }
    return s[threadIdx.x];
}

__global__ void radixSort(uint32_t* keys, int bits) {
    __shared__ uint32_t sorted[kThreads];
    __shared__ int ones[kThreads];
    uint32_t key = keys[blockIdx.x * kThreads + threadIdx.x];
    for (int bit = 0; bit < bits; ++bit) {
        int set = (key >> bit) & 1;
        ones[threadIdx.x] = set;
        __syncthreads();
        int onesSoFar = inclusiveScan(ones);
        int zeros = kThreads - ones[kThreads - 1];
        sorted[set ? zeros + onesSoFar - 1 : threadIdx.x - onesSoFar] = key;
        __syncthreads();
        key = sorted[threadIdx.x];
    }
    keys[blockIdx.x * kThreads + threadIdx.x] = key;
}

int main() {
    uint32_t* keys;
    cudaMallocManaged(&keys, 2 * kThreads * sizeof(uint32_t));
    for (uint32_t i = 0; i < 2 * kThreads; ++i) keys[i] = (i * 2654435761u) >> 26;
    radixSort<<<2, kThreads>>>(keys, 6);
    cudaDeviceSynchronize();
    std::printf("%u %u %u\n", keys[0], keys[64], keys[255]);
}
