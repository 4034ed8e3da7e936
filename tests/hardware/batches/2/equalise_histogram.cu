// Histogram equalisation: count, sum on one thread, then map through the table.
#include <cstdio>
#include <cstdlib>
#define LEVELS 256
__device__ unsigned int histogram[LEVELS];
__device__ unsigned char table[LEVELS];

__global__ void count(const unsigned char* image, int size) {
    int i = threadIdx.x + blockIdx.x * blockDim.x;
    int stride = blockDim.x * gridDim.x;
    while (i < size) {
        atomicAdd(&histogram[image[i]], 1);
        i += stride;
    }
}

__global__ void accumulate(int size) {
    unsigned int sum = 0;
    for (int v = 0; v < LEVELS; v++) {
        sum += histogram[v];
        table[v] = 255 * sum / size;
    }
}

__global__ void apply(unsigned char* image, int size) {
    int i = threadIdx.x + blockIdx.x * blockDim.x;
    if (i < size) image[i] = table[image[i]];
}

int main() {
    const int size = 64 * 50;
    unsigned char* image;
    cudaMallocManaged(&image, size);
    for (int i = 0; i < size; i++) image[i] = 60 + rand() % 100;
    count<<<4, 256>>>(image, size);
    accumulate<<<1, 1>>>(size);
    apply<<<(size + 255) / 256, 256>>>(image, size);
    unsigned char copy[LEVELS];
    cudaMemcpyFromSymbol(copy, table, LEVELS);
    printf("%d %d %d\n", copy[100], copy[150], image[7]);
}
