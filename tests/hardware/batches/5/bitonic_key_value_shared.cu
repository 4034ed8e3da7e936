// A block sorts keys with their indices through a comparator.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

const int N = 128;
__device__ inline void compare(unsigned& ka, int& va, unsigned& kb, int& vb, bool up) {
    if ((ka > kb) == up) { unsigned k = ka; ka = kb; kb = k; int v = va; va = vb; vb = v; }
}
__global__ void sort(const unsigned* in, int* order) {
    __shared__ unsigned key[N];
    __shared__ int val[N];
    for (int i = threadIdx.x; i < N; i += N / 2) { key[i] = in[blockIdx.x * N + i]; val[i] = i; }
    for (unsigned size = 2; size <= N; size <<= 1)
        for (unsigned stride = size / 2; stride > 0; stride >>= 1) {
            __syncthreads();
            unsigned pos = 2 * threadIdx.x - (threadIdx.x & (stride - 1));
            compare(key[pos], val[pos], key[pos + stride], val[pos + stride], (threadIdx.x & (size / 2)) == 0);
        }
    __syncthreads();
    order[blockIdx.x * N + threadIdx.x] = val[threadIdx.x];
    order[blockIdx.x * N + N / 2 + threadIdx.x] = val[N / 2 + threadIdx.x];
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
    unsigned* in = filled<unsigned>(4*N, [](int i) { return (i * 2654435761u >> 9); });
    int* order = filled<int>(4*N, [](int i) { return 0; });
    sort<<<4, N / 2>>>(in, order);
    show("order", order, 4*N);
    return 0;
}
