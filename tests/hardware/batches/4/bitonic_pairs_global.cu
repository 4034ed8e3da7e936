// One merge step on keys with their values, choosing the direction by branch.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

__device__ void exchange(float& a, float& b) { float t = a; a = b; b = t; }
__global__ void step(float* key, float* value, int j, int k) {
    unsigned i = threadIdx.x + blockDim.x * blockIdx.x, ixj = i ^ j;
    if (ixj > i) {
        if ((i & k) == 0) {
            if (key[i] > key[ixj]) { exchange(key[i], key[ixj]); exchange(value[i], value[ixj]); }
        } else {
            if (key[i] < key[ixj]) { exchange(key[i], key[ixj]); exchange(value[i], value[ixj]); }
        }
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
    float* key = filled<float>(1024, [](int i) { return (i * 2654435761u >> 9) % 777; });
    float* value = filled<float>(1024, [](int i) { return i; });
    for (int k = 2; k <= 8; k <<= 1)
    for (int j = k >> 1; j > 0; j >>= 1) step<<<4, 256>>>(key, value, j, k);
    show("key", key, 1024);
    show("value", value, 1024);
    return 0;
}
