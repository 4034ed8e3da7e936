// Sums neighbouring pairs in global memory, with fewer idle warps.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

__global__ void reduce(int* data, int* sums, unsigned n) {
    unsigned tid = threadIdx.x;
    int* mine = data + blockIdx.x * blockDim.x * 2;
    if (blockIdx.x * blockDim.x * 2 + tid + blockDim.x < n) mine[tid] += mine[tid + blockDim.x];
    __syncthreads();
    for (int stride = 1; stride < blockDim.x; stride *= 2) {
        int index = 2 * stride * tid;
        if (index < blockDim.x) mine[index] += mine[index + stride];
        __syncthreads();
    }
    if (tid == 0) sums[blockIdx.x] = mine[0];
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
    int* data = filled<int>(3072, [](int i) { return i % 13; });
    int* sums = filled<int>(6, [](int i) { return 0; });
    reduce<<<6, 256>>>(data, sums, 3072);
    show("sums", sums, 6);
    return 0;
}
