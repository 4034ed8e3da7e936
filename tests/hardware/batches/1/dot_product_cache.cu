// A dot product with a grid-stride loop and a tree in shared memory.
#include <stdio.h>
#include <stdlib.h>
#define imin(a,b) (a<b?a:b)

const int N = 9 * 1024 + 17;
const int threadsPerBlock = 256;
const int blocksPerGrid = imin(8, (N+threadsPerBlock-1) / threadsPerBlock);

__global__ void dot(float *a, float *b, float *c) {
    __shared__ float cache[threadsPerBlock];
    int tid = threadIdx.x + blockIdx.x * blockDim.x;
    int cacheIndex = threadIdx.x;
    float temp = 0;
    while (tid < N) {
        temp += a[tid] * b[tid];
        tid += blockDim.x * gridDim.x;
    }
    cache[cacheIndex] = temp;
    __syncthreads();
    int i = blockDim.x/2;
    while (i != 0) {
        if (cacheIndex < i)
            cache[cacheIndex] += cache[cacheIndex + i];
        __syncthreads();
        i /= 2;
    }
    if (cacheIndex == 0)
        c[blockIdx.x] = cache[0];
}

int main(void) {
    float *a = new float[N], *b = new float[N], partial[blocksPerGrid];
    float *dev_a, *dev_b, *dev_partial;
    cudaMalloc((void**)&dev_a, N*sizeof(float));
    cudaMalloc((void**)&dev_b, N*sizeof(float));
    cudaMalloc((void**)&dev_partial, sizeof partial);
    for (int i=0; i<N; i++) { a[i] = i % 10; b[i] = i % 7; }
    cudaMemcpy(dev_a, a, N*sizeof(float), cudaMemcpyHostToDevice);
    cudaMemcpy(dev_b, b, N*sizeof(float), cudaMemcpyHostToDevice);
    dot<<<blocksPerGrid,threadsPerBlock>>>(dev_a, dev_b, dev_partial);
    cudaMemcpy(partial, dev_partial, sizeof partial, cudaMemcpyDeviceToHost);
    float c = 0;
    for (int i=0; i<blocksPerGrid; i++) c += partial[i];
    printf("dot = %.1f\n", c);
    delete[] a;
    delete[] b;
}
