// A tiled product that passes matrices as structs and reaches them through accessors.
#include <cstdio>
#define BLOCK_SIZE 16

typedef struct { int width; int height; int stride; float* elements; } Matrix;

__device__ float GetElement(const Matrix A, int row, int col) { return A.elements[row * A.stride + col]; }
__device__ void SetElement(Matrix A, int row, int col, float value) { A.elements[row * A.stride + col] = value; }

__device__ Matrix GetTile(Matrix A, int row, int col) {
    Matrix tile = {BLOCK_SIZE, BLOCK_SIZE, A.stride, &A.elements[A.stride * BLOCK_SIZE * row + BLOCK_SIZE * col]};
    return tile;
}

__global__ void MatMulKernel(Matrix A, Matrix B, Matrix C) {
    Matrix Csub = GetTile(C, blockIdx.y, blockIdx.x);
    float Cvalue = 0;
    int row = threadIdx.y, col = threadIdx.x;
    for (int m = 0; m < (A.width / BLOCK_SIZE); ++m) {
        __shared__ float As[BLOCK_SIZE][BLOCK_SIZE];
        __shared__ float Bs[BLOCK_SIZE][BLOCK_SIZE];
        As[row][col] = GetElement(GetTile(A, blockIdx.y, m), row, col);
        Bs[row][col] = GetElement(GetTile(B, m, blockIdx.x), row, col);
        __syncthreads();
        for (int e = 0; e < BLOCK_SIZE; ++e) Cvalue += As[row][e] * Bs[e][col];
        __syncthreads();
    }
    SetElement(Csub, row, col, Cvalue);
}

Matrix make(int height, int width) {
    Matrix m;
    m.width = m.stride = width;
    m.height = height;
    cudaMallocManaged(&m.elements, width * height * sizeof(float));
    for (int i = 0; i < width * height; i++) m.elements[i] = i % 5;
    return m;
}

int main() {
    Matrix A = make(32, 48), B = make(48, 64), C = make(32, 64);
    MatMulKernel<<<dim3(B.width / BLOCK_SIZE, A.height / BLOCK_SIZE), dim3(BLOCK_SIZE, BLOCK_SIZE)>>>(A, B, C);
    cudaDeviceSynchronize();
    printf("%g %g\n", C.elements[0], C.elements[32 * 64 - 1]);
}
