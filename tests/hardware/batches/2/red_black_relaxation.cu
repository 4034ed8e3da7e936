// Gauss-Seidel in two colours, in place.
#include <stdio.h>
enum Colour { RED, BLACK };

__global__ void sweep(double *phi, const double *rho, int n, Colour colour, double omega) {
    int i = blockIdx.y * blockDim.y + threadIdx.y;
    int j = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < 1 || j < 1 || i > n - 2 || j > n - 2 || (i + j) % 2 != colour) return;
    double *p = phi + i * n + j;
    *p = (1 - omega) * *p + omega * 0.25 * (p[-1] + p[1] + p[-n] + p[n] + rho[i * n + j]);
}

int main() {
    int n = 45;
    double *phi, *rho;
    cudaMallocManaged(&phi, n * n * sizeof(double));
    cudaMallocManaged(&rho, n * n * sizeof(double));
    for (int k = 0; k < n * n; k++) { phi[k] = k < n; rho[k] = 0.01; }
    dim3 threads(32, 4), blocks((n + threads.x - 1) / threads.x, (n + threads.y - 1) / threads.y);
    for (int it = 0; it < 2; it++) {
        sweep<<<blocks, threads>>>(phi, rho, n, RED, 1.5);
        sweep<<<blocks, threads>>>(phi, rho, n, BLACK, 1.5);
    }
    cudaDeviceSynchronize();
    printf("%e\n", phi[2 * n + 20]);
}
