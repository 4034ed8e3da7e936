// All-pairs shortest paths, one launch for each of the first few pivots.
#include <stdio.h>
#include <stdlib.h>
#define INF 100000

__global__ void relax(int *dist, int *path, int k, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int j = blockIdx.y * blockDim.y + threadIdx.y;
    if (i < n && j < n) {
        if (dist[i * n + k] + dist[k * n + j] < dist[i * n + j]) {
            dist[i * n + j] = dist[i * n + k] + dist[k * n + j];
            path[i * n + j] = k;
        }
    }
}

int main() {
    int n = 44, *dist, *path;
    cudaMallocManaged(&dist, n * n * sizeof(int));
    cudaMallocManaged(&path, n * n * sizeof(int));
    srand(3);
    for (int i = 0; i < n * n; i++) {
        dist[i] = i / n == i % n ? 0 : rand() % 3 ? 1 + rand() % 50 : INF;
        path[i] = -1;
    }
    dim3 block(16, 16), grid(3, 3);
    for (int k = 0; k < 4; k++) relax<<<grid, block>>>(dist, path, k, n);
    cudaDeviceSynchronize();
    long long total = 0;
    for (int i = 0; i < n * n; i++) total += dist[i] + path[i];
    printf("%lld\n", total);
}
