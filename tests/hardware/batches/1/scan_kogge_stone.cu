// An inclusive scan in three launches: blocks, block sums, and adding those back.
#include <stdio.h>
#define SECTION_SIZE 256

__global__ void scanSections(float *X, float *Y, float *S, unsigned int N) {
    __shared__ float XY[SECTION_SIZE];
    unsigned int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < N) {
        XY[threadIdx.x] = X[i];
    } else {
        XY[threadIdx.x] = 0.0f;
    }
    for (unsigned int stride = 1; stride < blockDim.x; stride *= 2) {
        __syncthreads();
        float temp;
        if (threadIdx.x >= stride) temp = XY[threadIdx.x] + XY[threadIdx.x - stride];
        __syncthreads();
        if (threadIdx.x >= stride) XY[threadIdx.x] = temp;
    }
    if (i < N) Y[i] = XY[threadIdx.x];
    if (S != NULL && threadIdx.x == blockDim.x - 1) S[blockIdx.x] = XY[threadIdx.x];
}

__global__ void addSums(float *Y, const float *S, unsigned int N) {
    unsigned int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (blockIdx.x > 0 && i < N) Y[i] += S[blockIdx.x - 1];
}

int main() {
    const unsigned N = 2000, blocks = (N + SECTION_SIZE - 1) / SECTION_SIZE;
    float *h, *X, *Y, *S;
    cudaMallocHost((void **)&h, N * sizeof(float));
    for (unsigned i = 0; i < N; i++) h[i] = i % 4;
    cudaMalloc(&X, N * sizeof(float));
    cudaMalloc(&Y, N * sizeof(float));
    cudaMalloc(&S, blocks * sizeof(float));
    cudaMemcpy(X, h, N * sizeof(float), cudaMemcpyHostToDevice);
    scanSections<<<blocks, SECTION_SIZE>>>(X, Y, S, N);
    scanSections<<<1, SECTION_SIZE>>>(S, S, NULL, blocks);
    addSums<<<blocks, SECTION_SIZE>>>(Y, S, N);
    cudaMemcpy(h, Y, N * sizeof(float), cudaMemcpyDeviceToHost);
    printf("%.0f %.0f\n", h[N / 2], h[N - 1]);
    cudaFreeHost(h);
}
