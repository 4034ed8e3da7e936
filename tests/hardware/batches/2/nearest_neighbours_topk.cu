// Keeps the four nearest points to each query in a small sorted array.
#include <cfloat>
#include <cstdio>
#include <cstdlib>
#define K 4
#define DIMS 3

__global__ void knn(const float* points, int n, const float* queries, int m, int* nearest) {
    int q = blockIdx.x * blockDim.x + threadIdx.x;
    if (q >= m) return;
    float best[K];
    int which[K];
    for (int k = 0; k < K; k++) { best[k] = FLT_MAX; which[k] = -1; }
    for (int p = 0; p < n; p++) {
        float distance = 0;
        for (int d = 0; d < DIMS; d++) {
            float gap = points[p * DIMS + d] - queries[q * DIMS + d];
            distance += gap * gap;
        }
        int k = K - 1;
        if (distance >= best[k]) continue;
        for (; k > 0 && best[k - 1] > distance; k--) { best[k] = best[k - 1]; which[k] = which[k - 1]; }
        best[k] = distance;
        which[k] = p;
    }
    for (int k = 0; k < K; k++) nearest[q * K + k] = which[k];
}

int main() {
    const int n = 61, m = 100;
    float* coordinates;
    int* nearest;
    cudaMallocManaged(&coordinates, (n + m) * DIMS * sizeof(float));
    cudaMallocManaged(&nearest, m * K * sizeof(int));
    for (int i = 0; i < (n + m) * DIMS; i++) coordinates[i] = rand() % 64;
    knn<<<2, 64>>>(coordinates, n, coordinates + n * DIMS, m, nearest);
    cudaDeviceSynchronize();
    for (int k = 0; k < K; k++) printf("%d%c", nearest[42 * K + k], k == K - 1 ? '\n' : ' ');
}
