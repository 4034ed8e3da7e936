// Odd-even transposition sort of each block's keys.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

__global__ void sortBlock(unsigned* keys) {
    extern __shared__ unsigned s[];
    int t = threadIdx.x, n = 2 * blockDim.x;
    s[2 * t] = keys[blockIdx.x * n + 2 * t];
    s[2 * t + 1] = keys[blockIdx.x * n + 2 * t + 1];
    for (int phase = 0; phase < n; phase++) {
        __syncthreads();
        int i = 2 * t + (phase & 1);
        if (i + 1 < n && s[i] > s[i + 1]) { unsigned x = s[i]; s[i] = s[i + 1]; s[i + 1] = x; }
    }
    __syncthreads();
    keys[blockIdx.x * n + t] = s[t];
    keys[blockIdx.x * n + blockDim.x + t] = s[blockDim.x + t];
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
    unsigned* keys = filled<unsigned>(3*128, [](int i) { return (i * 2654435761u >> 9) % 5000; });
    sortBlock<<<3, 64, 512>>>(keys);
    show("keys", keys, 3*128);
    return 0;
}
