// A tiled product of matrices whose sizes are no multiple of the tile.
#include <cassert>
#include <cstdlib>
#include <iostream>
#include <vector>
#include <algorithm>
#define TILE_WIDTH 16

__global__ void matMul(const int* A, const int* B, int* C, int M, int K, int N) {
    __shared__ int sA[TILE_WIDTH][TILE_WIDTH];
    __shared__ int sB[TILE_WIDTH][TILE_WIDTH];
    int tx = threadIdx.x, ty = threadIdx.y;
    int Row = blockIdx.y * TILE_WIDTH + ty;
    int Col = blockIdx.x * TILE_WIDTH + tx;
    int value = 0;
    for (int ph = 0; ph < ceil(K / (float)TILE_WIDTH); ++ph) {
        if (Row < M && ph * TILE_WIDTH + tx < K)
            sA[ty][tx] = A[Row * K + ph * TILE_WIDTH + tx];
        else
            sA[ty][tx] = 0;
        sB[ty][tx] = (ph * TILE_WIDTH + ty < K && Col < N) ? B[(ph * TILE_WIDTH + ty) * N + Col] : 0;
        __syncthreads();
        for (int k = 0; k < TILE_WIDTH; ++k) value += sA[ty][k] * sB[k][tx];
        __syncthreads();
    }
    if (Row < M && Col < N) C[Row * N + Col] = value;
}

int main() {
    int M = 35, K = 41, N = 27;
    std::vector<int> a(M * K), b(K * N), c(M * N);
    std::generate(a.begin(), a.end(), []() { return rand() % 100; });
    std::generate(b.begin(), b.end(), []() { return rand() % 100; });
    int *dA, *dB, *dC;
    cudaMalloc(&dA, a.size() * 4);
    cudaMalloc(&dB, b.size() * 4);
    cudaMalloc(&dC, c.size() * 4);
    cudaMemcpy(dA, a.data(), a.size() * 4, cudaMemcpyHostToDevice);
    cudaMemcpy(dB, b.data(), b.size() * 4, cudaMemcpyHostToDevice);
    matMul<<<dim3(2, 3), dim3(TILE_WIDTH, TILE_WIDTH)>>>(dA, dB, dC, M, K, N);
    cudaMemcpy(c.data(), dC, c.size() * 4, cudaMemcpyDeviceToHost);
    for (int i = 0; i < M; i++)
        for (int j = 0; j < N; j++) {
            int expected = 0;
            for (int k = 0; k < K; k++) expected += a[i * K + k] * b[k * N + j];
            assert(expected == c[i * N + j]);
        }
    std::cout << "COMPLETED SUCCESSFULLY\n";
}
