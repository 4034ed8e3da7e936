#include <cstdio>
#include <cstdlib>

typedef struct {
    int key;
    int payload[7];
} Record;

__global__ void count_matches(const Record *table, int n, int wanted, int *flags) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) flags[i] = table[i].key == wanted;  // => array-of-structs
}

int main() {
    int n = 1 << 11;
    Record *h_table = new Record[n];
    for (int i = 0; i < n; i++) {
        h_table[i].key = rand() % 5;
        for (int k = 0; k < 7; k++) h_table[i].payload[k] = k;
    }
    Record *d_table;
    int *d_flags;
    cudaMalloc((void **)&d_table, n * sizeof(Record));
    cudaMalloc((void **)&d_flags, n * sizeof(int));
    cudaMemcpy(d_table, h_table, n * sizeof(Record), cudaMemcpyHostToDevice);
    count_matches<<<n / 256, 256>>>(d_table, n, 3, d_flags);
    int *flags = (int *)malloc(n * sizeof(int)), total = 0;
    cudaMemcpy(flags, d_flags, n * sizeof(int), cudaMemcpyDeviceToHost);
    for (int i = 0; i < n; i++) total += flags[i] * i;
    printf("%d\n", total);
    delete[] h_table;
}
