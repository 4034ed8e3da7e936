// Edit distance by anti-diagonals, one block to a pair of strings.
#include <cstdio>
#include <cstring>
const int LEN = 40;

__global__ void editDistance(const char* as, const char* bs, int* result) {
    __shared__ int d[LEN + 1][LEN + 1];
    const char *a = as + blockIdx.x * LEN, *b = bs + blockIdx.x * LEN;
    int i = threadIdx.x;
    if (i <= LEN) d[i][0] = d[0][i] = i;
    __syncthreads();
    for (int diagonal = 2; diagonal <= 2 * LEN; diagonal++) {
        int j = diagonal - i;
        if (i >= 1 && i <= LEN && j >= 1 && j <= LEN) {
            int replace = d[i - 1][j - 1] + (a[i - 1] != b[j - 1]);
            d[i][j] = min(replace, min(d[i - 1][j], d[i][j - 1]) + 1);
        }
        __syncthreads();
    }
    if (i == 0) result[blockIdx.x] = d[LEN][LEN];
}

int main() {
    char *a, *b;
    int* result;
    cudaMallocManaged(&a, 3 * LEN);
    cudaMallocManaged(&b, 3 * LEN);
    cudaMallocManaged(&result, 3 * sizeof(int));
    for (int i = 0; i < 3 * LEN; i++) {
        a[i] = "ACGT"[i * i % 7 % 4];
        b[i] = "ACGT"[i * 5 % 11 % 4];
    }
    editDistance<<<3, 64>>>(a, b, result);
    cudaDeviceSynchronize();
    printf("%d %d %d\n", result[0], result[1], result[2]);
}
