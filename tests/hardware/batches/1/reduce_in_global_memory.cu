// Three reductions that work in place in global memory.
#include <stdio.h>
#include <stdlib.h>

__global__ void reduceNeighbored(int *g_idata, int *g_odata, unsigned int n) {
    unsigned int tid = threadIdx.x;
    unsigned int idx = blockIdx.x * blockDim.x + threadIdx.x;
    int *idata = g_idata + blockIdx.x * blockDim.x;
    if (idx >= n) return;
    for (int stride = 1; stride < blockDim.x; stride *= 2) {
        if ((tid % (2 * stride)) == 0) idata[tid] += idata[tid + stride];
        __syncthreads();
    }
    if (tid == 0) g_odata[blockIdx.x] = idata[0];
}

__global__ void reducePacked(int *g_idata, int *g_odata, unsigned int n) {
    unsigned int tid = threadIdx.x;
    int *idata = g_idata + blockIdx.x * blockDim.x;
    for (int stride = 1; stride < blockDim.x; stride *= 2) {
        int index = 2 * stride * tid;
        if (index < blockDim.x) idata[index] += idata[index + stride];
        __syncthreads();
    }
    if (tid == 0) g_odata[blockIdx.x] = idata[0];
}

__global__ void reduceTwoBlocks(int *g_idata, int *g_odata, unsigned int n) {
    unsigned int tid = threadIdx.x;
    unsigned int idx = blockIdx.x * blockDim.x * 2 + threadIdx.x;
    int *idata = g_idata + blockIdx.x * blockDim.x * 2;
    if (idx + blockDim.x < n) g_idata[idx] += g_idata[idx + blockDim.x];
    __syncthreads();
    for (int stride = blockDim.x / 2; stride > 0; stride >>= 1) {
        if (tid < stride) idata[tid] += idata[tid + stride];
        __syncthreads();
    }
    if (tid == 0) g_odata[blockIdx.x] = idata[0];
}

int main() {
    const int size = 1 << 12, block = 256;
    int *h = (int *)malloc(size * sizeof(int)), *d_in, *d_out, partial[size / block];
    for (int i = 0; i < size; i++) h[i] = (int)(rand() & 0xFF);
    cudaMalloc((void **)&d_in, size * sizeof(int));
    cudaMalloc((void **)&d_out, sizeof(partial));
    void (*kernels[])(int *, int *, unsigned int) = {reduceNeighbored, reducePacked, reduceTwoBlocks};
    for (int k = 0; k < 3; k++) {
        int grid = size / block / (k == 2 ? 2 : 1), sum = 0;
        cudaMemcpy(d_in, h, size * sizeof(int), cudaMemcpyHostToDevice);
        kernels[k]<<<grid, block>>>(d_in, d_out, size);
        cudaMemcpy(partial, d_out, grid * sizeof(int), cudaMemcpyDeviceToHost);
        for (int i = 0; i < grid; i++) sum += partial[i];
        printf("kernel %d: %d\n", k, sum);
    }
    return EXIT_SUCCESS;
}
