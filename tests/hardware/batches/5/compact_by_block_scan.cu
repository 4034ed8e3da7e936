// Keeps the positive values of each block, in order.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

template <int B> __global__ void compact(const int* in, int* out, int* kept) {
    __shared__ int pos[B];
    int t = threadIdx.x, v = in[blockIdx.x * B + t];
    pos[t] = v > 0;
    for (int d = 1; d < B; d <<= 1) {
        __syncthreads();
        int add = t >= d ? pos[t - d] : 0;
        __syncthreads();
        pos[t] += add;
    }
    if (v > 0) out[blockIdx.x * B + pos[t] - 1] = v;
    if (t == B - 1) kept[blockIdx.x] = pos[t];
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
    int* in = filled<int>(1024, [](int i) { return (int)((i * 2654435761u >> 9) % 21) - 8; });
    int* out = filled<int>(1024, [](int i) { return 0; });
    int* kept = filled<int>(8, [](int i) { return 0; });
    compact<128><<<8, 128>>>(in, out, kept);
    show("out", out, 1024);
    show("kept", kept, 8);
    return 0;
}
