// Matrix addition with a thread for each element, each row, and each column.
#include <iostream>

__global__ void byElement(float* C, const float* A, const float* B, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int j = blockIdx.y * blockDim.y + threadIdx.y;
    if (i < n && j < n) C[i * n + j] = A[i * n + j] + B[i * n + j];
}

__global__ void byRow(float* C, const float* A, const float* B, int n) {
    int row = blockIdx.x * blockDim.x + threadIdx.x;
    if (row >= n) return;
    for (int j = 0; j < n; j++) C[row * n + j] = A[row * n + j] + B[row * n + j];
}

__global__ void byColumn(float* C, const float* A, const float* B, int n) {
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    if (col >= n) return;
    for (int i = 0; i < n; i++) C[i * n + col] = A[i * n + col] + B[i * n + col];
}

int main() {
    const int n = 50;
    float *A, *B, *C;
    for (float** p : {&A, &B, &C}) cudaMallocManaged(p, n * n * sizeof(float));
    for (int i = 0; i < n * n; i++) A[i] = B[i] = i;
    byElement<<<dim3(2, 4), dim3(32, 16)>>>(C, A, B, n);
    byRow<<<1, 64>>>(A, C, B, n);
    byColumn<<<1, 64>>>(C, A, B, n);
    if (cudaError_t err = cudaDeviceSynchronize(); err != cudaSuccess) {
        std::cerr << cudaGetErrorString(err) << std::endl;
        return 1;
    }
    std::cout << "C[last] = " << C[n * n - 1] << std::endl;
}
