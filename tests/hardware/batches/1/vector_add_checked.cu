// The first program of most courses, with an error-checking macro.
#include <stdio.h>
#include <stdlib.h>
#include <math.h>

#define gpuErrchk(ans) { gpuAssert((ans), __FILE__, __LINE__); }
inline void gpuAssert(cudaError_t code, const char *file, int line, bool abort = true) {
    if (code != cudaSuccess) {
        fprintf(stderr, "GPUassert: %s %s %d\n", cudaGetErrorString(code), file, line);
        if (abort) exit(code);
    }
}

__global__ void vecAdd(double *a, double *b, double *c, int n)
{
    int id = blockIdx.x*blockDim.x+threadIdx.x;
    if (id < n)
        c[id] = a[id] + b[id];
}

int main(int argc, char* argv[])
{
    int n = argc > 1 ? atoi(argv[1]) : 5000;
    size_t bytes = n*sizeof(double);
    double *h_a = (double*)malloc(bytes), *h_b = (double*)malloc(bytes), *h_c = (double*)malloc(bytes);
    double *d_a, *d_b, *d_c;
    gpuErrchk(cudaMalloc(&d_a, bytes));
    gpuErrchk(cudaMalloc(&d_b, bytes));
    gpuErrchk(cudaMalloc(&d_c, bytes));
    for (int i = 0; i < n; i++) {
        h_a[i] = sin(i)*sin(i);
        h_b[i] = cos(i)*cos(i);
    }
    cudaMemcpy(d_a, h_a, bytes, cudaMemcpyHostToDevice);
    cudaMemcpy(d_b, h_b, bytes, cudaMemcpyHostToDevice);
    int blockSize = 1024;
    int gridSize = (int)ceil((float)n/blockSize);
    vecAdd<<<gridSize, blockSize>>>(d_a, d_b, d_c, n);
    gpuErrchk(cudaPeekAtLastError());
    cudaMemcpy(h_c, d_c, bytes, cudaMemcpyDeviceToHost);
    double sum = 0;
    for (int i = 0; i < n; i++) sum += h_c[i];
    printf("final result: %f\n", sum/n);
    cudaFree(d_a); cudaFree(d_b); cudaFree(d_c);
    free(h_a); free(h_b); free(h_c);
    return 0;
}
