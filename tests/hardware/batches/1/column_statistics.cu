// Column means, centring, and a covariance matrix, one thread to a column.
#include <stdio.h>
#include <stdlib.h>

__global__ void mean_kernel(int m, int n, float *mean, float *data) {
    int j = blockIdx.x * blockDim.x + threadIdx.x;
    if (j < m) {
        mean[j] = 0.0;
        for (int i = 0; i < n; i++) mean[j] += data[i * m + j];
        mean[j] /= (float)n;
    }
}

__global__ void centre_kernel(int m, int n, float *mean, float *data) {
    int j = blockIdx.x * blockDim.x + threadIdx.x;
    int i = blockIdx.y * blockDim.y + threadIdx.y;
    if (i < n && j < m) data[i * m + j] -= mean[j];
}

__global__ void covar_kernel(int m, int n, float *symmat, float *data) {
    int j1 = blockIdx.x * blockDim.x + threadIdx.x;
    if (j1 < m) {
        for (int j2 = j1; j2 < m; j2++) {
            float sum = 0;
            for (int i = 0; i < n; i++) sum += data[i * m + j1] * data[i * m + j2];
            symmat[j1 * m + j2] = sum;
            symmat[j2 * m + j1] = symmat[j1 * m + j2];
        }
    }
}

int main() {
    int m = 36, n = 19;
    float *data, *mean, *symmat;
    cudaMallocManaged(&data, m * n * sizeof(float));
    cudaMallocManaged(&mean, m * sizeof(float));
    cudaMallocManaged(&symmat, m * m * sizeof(float));
    for (int i = 0; i < m * n; i++) data[i] = (i / m) * (i % m + 1) / 8.0f;
    mean_kernel<<<1, 64>>>(m, n, mean, data);
    centre_kernel<<<dim3(2, 3), dim3(32, 8)>>>(m, n, mean, data);
    covar_kernel<<<1, 64>>>(m, n, symmat, data);
    cudaDeviceSynchronize();
    printf("%.3f %.3f\n", symmat[5], symmat[m * m - 1]);
}
