// An inclusive scan with the tree's indices padded against conflicts.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

#define SIZE 512
#define AT(i) ((i) + ((i) >> 5))
__global__ void scan(const int* x, int* y, int n) {
    __shared__ int s[AT(SIZE)];
    int i = 2 * blockIdx.x * blockDim.x + threadIdx.x;
    s[AT(threadIdx.x)] = i < n ? x[i] : 0;
    s[AT(threadIdx.x + blockDim.x)] = i + blockDim.x < n ? x[i + blockDim.x] : 0;
    for (unsigned stride = 1; stride <= blockDim.x; stride *= 2) {
        __syncthreads();
        unsigned k = (threadIdx.x + 1) * 2 * stride - 1;
        if (k < SIZE) s[AT(k)] += s[AT(k - stride)];
    }
    for (int stride = SIZE / 4; stride > 0; stride /= 2) {
        __syncthreads();
        int k = (threadIdx.x + 1) * 2 * stride - 1;
        if (k + stride < SIZE) s[AT(k + stride)] += s[AT(k)];
    }
    __syncthreads();
    if (i < n) y[i] = s[AT(threadIdx.x)];
    if (i + blockDim.x < n) y[i + blockDim.x] = s[AT(threadIdx.x + blockDim.x)];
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
    int* x = filled<int>(1800, [](int i) { return i % 6; });
    int* y = filled<int>(1800, [](int i) { return 0; });
    scan<<<4, SIZE / 2>>>(x, y, 1800);
    show("y", y, 1800);
    return 0;
}
