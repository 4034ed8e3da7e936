// The CUDA runtime: copies, error codes and properties.
#include <cstdio>

__constant__ int table[4];

__global__ void fill(int* out, int value) { out[threadIdx.x] = value + table[threadIdx.x]; }

void show(cudaError_t error) { printf("%s\n", cudaGetErrorName(error)); }

int main() {
    int host[8] = {1, 2, 3, 4}, *device, value = 10;
    cudaMalloc(&device, 16);
    cudaMemcpyToSymbol(table, host, 12, 4);
    void* arguments[] = {&device, &value};
    show(cudaLaunchKernel((void*)fill, 1, 4, arguments, 0, 0));
    cudaMemcpy2D(host, 16, device, 8, 8, 2, cudaMemcpyDeviceToHost);
    for (int each : host) printf("%d ", each);

    show(cudaMemcpy(device, host, 32, cudaMemcpyHostToDevice));
    show(cudaPeekAtLastError()), show(cudaGetLastError()), show(cudaGetLastError());
    show(cudaMemcpy(host, device, 16, cudaMemcpyHostToDevice));
    show(cudaFree(device)), show(cudaFree(device));
    show(cudaMalloc(&device, 1ul << 40));
    show(cudaSetDevice(3));

    cudaDeviceProp properties;
    cudaGetDeviceProperties(&properties, 0);
    cudaDeviceGetAttribute(&value, cudaDevAttrMaxGridDimY, 0);
    printf("%d.%d %d %zu %d\n", properties.major, properties.minor, properties.maxThreadsDim[2], properties.sharedMemPerBlock, value);
}
