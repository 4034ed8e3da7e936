// Changes a tensor's layout with a grid-stride macro.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

#define KERNEL_LOOP(i, n) for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < (n); i += blockDim.x * gridDim.x)
template <typename T> __global__ void permute(const T* src, T* dst, int n, int c, int hw) {
    KERNEL_LOOP(i, n * c * hw) {
        int ch = i % c, p = i / c % hw, b = i / c / hw;
        dst[i] = src[(b * c + ch) * hw + p];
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
    short* src = filled<short>(2*6*400, [](int i) { return i % 999; });
    short* dst = filled<short>(2*6*400, [](int i) { return 0; });
    permute<<<4, 192>>>(src, dst, 2, 6, 400);
    show("dst", dst, 2*6*400);
    return 0;
}
