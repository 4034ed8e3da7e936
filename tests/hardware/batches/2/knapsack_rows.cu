// The 0/1 knapsack, one launch for each item.
#include <algorithm>
#include <cstdio>

__global__ void addItem(const int* previous, int* current, const int* weights, const int* values, int item, int capacity) {
    int w = blockIdx.x * blockDim.x + threadIdx.x;
    if (w > capacity) return;
    if (weights[item] > w)
        current[w] = previous[w];
    else
        current[w] = max(previous[w], previous[w - weights[item]] + values[item]);
}

int main() {
    const int items = 4, capacity = 1000;
    int weights[items] = {230, 77, 512, 401}, values[items] = {50, 20, 120, 95};
    int *table, *d_weights, *d_values, best;
    cudaMalloc(&table, (items + 1) * (capacity + 1) * sizeof(int));
    cudaMemset(table, 0, (capacity + 1) * sizeof(int));
    cudaMalloc(&d_weights, sizeof(weights));
    cudaMalloc(&d_values, sizeof(values));
    cudaMemcpy(d_weights, weights, sizeof(weights), cudaMemcpyHostToDevice);
    cudaMemcpy(d_values, values, sizeof(values), cudaMemcpyHostToDevice);
    for (int i = 0; i < items; i++)
        addItem<<<capacity / 256 + 1, 256>>>(table + i * (capacity + 1), table + (i + 1) * (capacity + 1), d_weights, d_values, i, capacity);
    cudaMemcpy(&best, table + (items + 1) * (capacity + 1) - 1, sizeof(int), cudaMemcpyDeviceToHost);
    printf("best value %d, heaviest item %d\n", best, *std::max_element(weights, weights + items));
}
