// Keeps the positive values of each block, placing them by ballot and a count for each warp.
#include <cstdio>
#include <cstdlib>

__global__ void keepPositive(const int* in, int* out, int* counts, int n) {
    __shared__ int warpTotals[8];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int lane = threadIdx.x & 31, warp = threadIdx.x >> 5;
    bool keep = i < n && in[i] > 0;
    unsigned votes = __ballot_sync(~0u, keep);
    if (lane == 0) warpTotals[warp] = __popc(votes);
    __syncthreads();
    int before = 0;
    for (int w = 0; w < warp; w++) before += warpTotals[w];
    if (keep) out[blockIdx.x * blockDim.x + before + __popc(votes & ((1u << lane) - 1))] = in[i];
    if (threadIdx.x == blockDim.x - 1) counts[blockIdx.x] = before + warpTotals[warp];
}

int main() {
    const int n = 1900, blocks = 8;
    int *in, *out, *counts;
    cudaMallocManaged(&in, n * sizeof(int));
    cudaMallocManaged(&out, blocks * 256 * sizeof(int));
    cudaMallocManaged(&counts, blocks * sizeof(int));
    for (int i = 0; i < n; i++) in[i] = rand() % 200 - 120;
    keepPositive<<<blocks, 256>>>(in, out, counts, n);
    cudaDeviceSynchronize();
    for (int b = 0; b < blocks; b++) printf("%d kept, first %d\n", counts[b], out[b * 256]);
}
