// A fast Walsh transform with radix-4 steps in dynamic shared memory.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

__global__ void fwt(float* data, int log2n) {
    extern __shared__ float s[];
    const int n = 1 << log2n, pos = threadIdx.x;
    float* mine = data + (blockIdx.x << log2n);
    for (int i = pos; i < n; i += blockDim.x) s[i] = mine[i];
    for (int stride = n >> 2; stride > 0; stride >>= 2) {
        int lo = pos & (stride - 1), i0 = ((pos - lo) << 2) + lo, i1 = i0 + stride, i2 = i1 + stride, i3 = i2 + stride;
        __syncthreads();
        float a = s[i0], b = s[i1], c = s[i2], d = s[i3];
        s[i0] = a + b + c + d; s[i1] = a - b + c - d; s[i2] = a + b - c - d; s[i3] = a - b - c + d;
    }
    __syncthreads();
    for (int i = pos; i < n; i += blockDim.x) mine[i] = s[i];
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
    float* data = filled<float>(4*256, [](int i) { return i % 7 + 3; });
    fwt<<<4, 64, 1024>>>(data, 8);
    show("data", data, 4*256);
    return 0;
}
