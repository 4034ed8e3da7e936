// Turns a byte image a quarter through a shared tile.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

__global__ void rotate(const unsigned char* in, unsigned char* out, int n) {
    __shared__ unsigned char tile[32][36];
    for (int r = threadIdx.y; r < 32; r += blockDim.y) tile[r][threadIdx.x] = in[(blockIdx.y * 32 + r) * n + blockIdx.x * 32 + threadIdx.x];
    __syncthreads();
    for (int r = threadIdx.y; r < 32; r += blockDim.y)
        out[(blockIdx.x * 32 + r) * n + (gridDim.y - 1 - blockIdx.y) * 32 + threadIdx.x] = tile[31 - threadIdx.x][r];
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
    uint8_t* in = filled<uint8_t>(96*96, [](int i) { return i % 251; });
    uint8_t* out = filled<uint8_t>(96*96, [](int i) { return 0; });
    rotate<<<dim3(3, 3), dim3(32, 6)>>>(in, out, 96);
    show("out", out, 96*96);
    return 0;
}
