// Two kernels for each pivot: the multipliers, then the update of the rows below.
#include <stdio.h>

__global__ void multipliers(float *m, float *a, int size, int t) {
    if (threadIdx.x + blockIdx.x * blockDim.x >= size - 1 - t) return;
    *(m + size * (blockDim.x * blockIdx.x + threadIdx.x + t + 1) + t) =
        *(a + size * (blockDim.x * blockIdx.x + threadIdx.x + t + 1) + t) / *(a + size * t + t);
}

__global__ void eliminate(float *m, float *a, float *b, int size, int t) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= size - 1 - t) return;
    if (y >= size - t) return;
    a[size * (x + 1 + t) + (y + t)] -= m[size * (x + 1 + t) + t] * a[size * t + (y + t)];
    if (y == 0) b[x + 1 + t] -= m[size * (x + 1 + t) + (y + t)] * b[t];
}

int main() {
    int size = 30;
    float *m, *a, *b;
    cudaMallocManaged(&m, size * size * sizeof(float));
    cudaMallocManaged(&a, size * size * sizeof(float));
    cudaMallocManaged(&b, size * sizeof(float));
    for (int i = 0; i < size; i++) {
        b[i] = i + 1;
        for (int j = 0; j < size; j++) a[i * size + j] = i == j ? 50 : 1 + (i + j) % 3;
    }
    for (int t = 0; t < 3; t++) {
        multipliers<<<1, 64>>>(m, a, size, t);
        eliminate<<<dim3(8, 8), dim3(4, 4)>>>(m, a, b, size, t);
    }
    cudaDeviceSynchronize();
    printf("%.4f %.4f\n", a[size * size - 1], b[size - 1]);
}
