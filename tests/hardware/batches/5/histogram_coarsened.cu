// A histogram with contiguous chunks and several shared copies.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

const int BINS = 16, COPIES = 4;
__global__ void count(const unsigned char* data, int n, int chunk, unsigned* out) {
    __shared__ unsigned h[COPIES][BINS];
    if (threadIdx.x < COPIES * BINS) h[threadIdx.x / BINS][threadIdx.x % BINS] = 0;
    __syncthreads();
    int t = blockIdx.x * blockDim.x + threadIdx.x;
    for (int i = t * chunk; i < min((t + 1) * chunk, n); i++) atomicAdd(&h[threadIdx.x % COPIES][data[i] / 16], 1);
    __syncthreads();
    if (threadIdx.x < BINS) {
        unsigned sum = 0;
        for (int c = 0; c < COPIES; c++) sum += h[c][threadIdx.x];
        out[blockIdx.x * BINS + threadIdx.x] = sum;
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
    uint8_t* data = filled<uint8_t>(7000, [](int i) { return (i * 2654435761u >> 9); });
    unsigned* out = filled<unsigned>(64, [](int i) { return 0; });
    count<<<4, 128>>>(data, 7000, 14, out);
    show("out", out, 64);
    return 0;
}
