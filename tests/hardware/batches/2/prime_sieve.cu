// Each block strikes out the multiples of one number; a second kernel counts what is left.
#include <cstdio>

__global__ void strike(char* composite, int limit) {
    int p = blockIdx.x + 2;
    for (int m = p * (p + threadIdx.x); m < limit; m += p * blockDim.x) composite[m] = 1;
}

__global__ void countPrimes(const char* composite, int limit, int* total) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int primes = __syncthreads_count(i >= 2 && i < limit && !composite[i]);
    if (threadIdx.x == 0) atomicAdd(total, primes);
}

int main() {
    const int limit = 4000;
    char* composite;
    int *d_total, total = 0;
    cudaMalloc(&composite, limit);
    cudaMalloc(&d_total, sizeof(int));
    cudaMemset(composite, 0, limit);
    cudaMemcpy(d_total, &total, sizeof(int), cudaMemcpyHostToDevice);
    strike<<<62, 64>>>(composite, limit);
    countPrimes<<<(limit + 511) / 512, 512>>>(composite, limit, d_total);
    cudaMemcpy(&total, d_total, sizeof(int), cudaMemcpyDeviceToHost);
    printf("There are %d primes below %d.\n", total, limit);
}
