// A reduction whose tree is unrolled by a template, with a volatile last warp.
#include <iostream>
#include <numeric>
#include <vector>

template <unsigned int blockSize>
__device__ void warpReduce(volatile int *sdata, unsigned int tid) {
    int v = sdata[tid];
    for (int offset = 32; offset > 0; offset /= 2) {
        v += sdata[tid + offset];
        __syncwarp();
        sdata[tid] = v;
        __syncwarp();
    }
}

template <unsigned int blockSize>
__global__ void reduce(const int *g_idata, int *g_odata, unsigned int n) {
    extern __shared__ int sdata[];
    unsigned int tid = threadIdx.x;
    unsigned int i = blockIdx.x * (blockSize * 2) + tid;
    unsigned int gridSize = blockSize * 2 * gridDim.x;
    sdata[tid] = 0;
    while (i < n) { sdata[tid] += g_idata[i] + g_idata[i + blockSize]; i += gridSize; }
    __syncthreads();
    if (blockSize >= 512) { if (tid < 256) { sdata[tid] += sdata[tid + 256]; } __syncthreads(); }
    if (blockSize >= 256) { if (tid < 128) { sdata[tid] += sdata[tid + 128]; } __syncthreads(); }
    if (blockSize >= 128) { if (tid < 64) { sdata[tid] += sdata[tid + 64]; } __syncthreads(); }
    if (tid < 32) warpReduce<blockSize>(sdata, tid);
    if (tid == 0) g_odata[blockIdx.x] = sdata[0];
}

int main() {
    const unsigned n = 1 << 14;
    std::vector<int> values(n), partial(4);
    std::iota(values.begin(), values.end(), 0);
    int *d_values, *d_partial;
    cudaMalloc(&d_values, n * sizeof(int));
    cudaMalloc(&d_partial, 4 * sizeof(int));
    cudaMemcpy(d_values, &values[0], n * sizeof(int), cudaMemcpyHostToDevice);
    reduce<256><<<4, 256, 256 * sizeof(int)>>>(d_values, d_partial, n);
    cudaMemcpy(&partial[0], d_partial, 4 * sizeof(int), cudaMemcpyDeviceToHost);
    std::cout << std::accumulate(partial.begin(), partial.end(), 0) << "\n";
}
