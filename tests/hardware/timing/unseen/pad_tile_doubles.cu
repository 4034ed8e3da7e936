#include "../zeros.h"

const int W = 4096;

__global__ void before(const double *a, double *b) {
    __shared__ double tile[32][32];
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    tile[threadIdx.y][threadIdx.x] = a[y * W + x];
    __syncthreads();
    b[(blockIdx.x * 32 + threadIdx.y) * W + blockIdx.y * 32 + threadIdx.x] = tile[threadIdx.x][threadIdx.y];
}

__global__ void after(const double *a, double *b) {
    __shared__ double tile[32][33];
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    tile[threadIdx.y][threadIdx.x] = a[y * W + x];
    __syncthreads();
    b[(blockIdx.x * 32 + threadIdx.y) * W + blockIdx.y * 32 + threadIdx.x] = tile[threadIdx.x][threadIdx.y];
}

int main() {
    before<<<dim3(W / 32, W / 32), dim3(32, 32)>>>(zeros<double>(W * W), zeros<double>(W * W));
    after<<<dim3(W / 32, W / 32), dim3(32, 32)>>>(zeros<double>(W * W), zeros<double>(W * W));
    return cudaDeviceSynchronize();
}
