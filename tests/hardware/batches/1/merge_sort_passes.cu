// Bottom-up merge sort, one thread to a pair of runs.
#include <stdio.h>
#include <stdlib.h>

__device__ void merge(const int *src, int *dst, int left, int middle, int right) {
    int i = left, j = middle, k = left;
    while (i < middle && j < right) {
        if (src[i] <= src[j]) dst[k++] = src[i++];
        else dst[k++] = src[j++];
    }
    while (i < middle) dst[k++] = src[i++];
    while (j < right) dst[k++] = src[j++];
}

__global__ void mergePass(const int *src, int *dst, int n, int width) {
    int left = (blockIdx.x * blockDim.x + threadIdx.x) * 2 * width;
    if (left < n) merge(src, dst, left, min(left + width, n), min(left + 2 * width, n));
}

int main() {
    const int n = 1000;
    int h[n], *a, *b;
    for (int i = 0; i < n; i++) h[i] = rand() % 10000;
    cudaMalloc(&a, sizeof(h));
    cudaMalloc(&b, sizeof(h));
    cudaMemcpy(a, h, sizeof(h), cudaMemcpyHostToDevice);
    for (int width = 1; width < 16; width *= 2) {
        int threads = (n + 2 * width - 1) / (2 * width);
        mergePass<<<(threads + 63) / 64, 64>>>(a, b, n, width);
        int *t = a; a = b; b = t;
    }
    cudaMemcpy(h, a, sizeof(h), cudaMemcpyDeviceToHost);
    for (int i = 0; i < 16; i++) printf("%d ", h[i]);
    putchar('\n');
}
