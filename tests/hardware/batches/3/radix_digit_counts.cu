// Per-thread digit counters kept in shared memory.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

const int T = 64, DIGITS = 16;
__global__ void countDigits(const unsigned* keys, int* counts, int per, int shift) {
    __shared__ unsigned short mine[DIGITS][T];
    for (int d = 0; d < DIGITS; d++) mine[d][threadIdx.x] = 0;
    for (int k = 0; k < per; k++) mine[keys[(blockIdx.x * per + k) * T + threadIdx.x] >> shift & 15][threadIdx.x]++;
    __syncthreads();
    if (threadIdx.x < DIGITS) {
        int total = 0;
        for (int t = 0; t < T; t++) total += mine[threadIdx.x][t];
        counts[threadIdx.x * gridDim.x + blockIdx.x] = total;
    }
}

template <class T, class F> T* filled(int n, F value) {
    std::vector<T> host(n);
    for (int i = 0; i < n; i++) host[i] = value(i);
    T* device;
    cudaMalloc(&device, n * sizeof(T));
    cudaMemcpy(device, host.data(), n * sizeof(T), cudaMemcpyHostToDevice);
    return device;
}

template <class T> void show(const char* name, const T* device, int n) {
    std::vector<T> host(n);
    cudaMemcpy(host.data(), device, n * sizeof(T), cudaMemcpyDeviceToHost);
    double sum = 0;
    for (int i = 0; i < n; i++) sum += (double)host[i] * (i % 17 + 1);
    printf("%s %.6e\n", name, sum);
}

int main() {
    unsigned* keys = filled<unsigned>(4*64*10, [](int i) { return (i * 2654435761u >> 9); });
    int* counts = filled<int>(64, [](int i) { return 0; });
    countDigits<<<4, T>>>(keys, counts, 10, 4);
    show("counts", counts, 64);
    return 0;
}
