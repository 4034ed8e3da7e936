// The largest value and its place, reduced as a struct in shared memory.
#include <cfloat>
#include <cstdio>
#include <cstdlib>

struct Best { float value; int index; };

__device__ Best better(const Best& a, const Best& b) { return b.value > a.value ? b : a; }

__global__ void argmax(const float* data, int n, Best* result) {
    __shared__ Best best[128];
    Best mine = {-FLT_MAX, -1};
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x)
        if (data[i] > mine.value) mine = {data[i], i};
    best[threadIdx.x] = mine;
    __syncthreads();
    for (int s = blockDim.x / 2; s > 0; s >>= 1) {
        if (threadIdx.x < s) best[threadIdx.x] = better(best[threadIdx.x], best[threadIdx.x + s]);
        __syncthreads();
    }
    if (threadIdx.x == 0) result[blockIdx.x] = best[0];
}

int main() {
    const int n = 5000, blocks = 5;
    float* data;
    Best* result;
    cudaMallocManaged(&data, n * sizeof(float));
    cudaMallocManaged(&result, blocks * sizeof(Best));
    for (int i = 0; i < n; i++) data[i] = rand() % 100000;
    argmax<<<blocks, 128>>>(data, n, result);
    cudaDeviceSynchronize();
    for (int b = 0; b < blocks; b++) printf("%.0f at %d\n", result[b].value, result[b].index);
}
