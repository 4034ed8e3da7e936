// Each thread finds the lower bound of one query in a sorted table.
#include <cstdio>
#include <memory>

__device__ int lowerBound(const unsigned* table, int n, unsigned key) {
    int lo = 0, hi = n;
    while (lo < hi) {
        int mid = (lo + hi) >> 1;
        if (table[mid] < key) lo = mid + 1;
        else hi = mid;
    }
    return lo;
}

__global__ void search(const unsigned* table, int n, const unsigned* queries, int* found, int m) {
    for (int q = blockIdx.x * blockDim.x + threadIdx.x; q < m; q += gridDim.x * blockDim.x) {
        int at = lowerBound(table, n, queries[q]);
        found[q] = (at < n && table[at] == queries[q]) ? at : -1;
    }
}

int main() {
    const int n = 3000, m = 900;
    auto table = std::make_unique<unsigned[]>(n);
    auto queries = std::make_unique<unsigned[]>(m);
    for (int i = 0; i < n; i++) table[i] = 3 * i + 1;
    for (int i = 0; i < m; i++) queries[i] = i * 2654435761u % 9500;
    unsigned *d_table, *d_queries;
    int* d_found;
    cudaMalloc(&d_table, n * 4);
    cudaMalloc(&d_queries, m * 4);
    cudaMallocManaged(&d_found, m * 4);
    cudaMemcpy(d_table, table.get(), n * 4, cudaMemcpyHostToDevice);
    cudaMemcpy(d_queries, queries.get(), m * 4, cudaMemcpyHostToDevice);
    search<<<3, 128>>>(d_table, n, d_queries, d_found, m);
    cudaDeviceSynchronize();
    int hits = 0;
    for (int i = 0; i < m; i++) hits += d_found[i] >= 0;
    printf("%d of %d found\n", hits, m);
}
