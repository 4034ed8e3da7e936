// A reduction of value and index pairs held in two shared arrays.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

__global__ void argmin(const float* v, int n, float* value, int* index) {
    extern __shared__ char raw[];
    float* sv = (float*)raw;
    int* si = (int*)(sv + blockDim.x);
    int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
    sv[t] = i < n ? v[i] : FLT_MAX;
    si[t] = i;
    __syncthreads();
    for (unsigned s = blockDim.x / 2; s > 0; s >>= 1) {
        if (t < s && sv[t + s] < sv[t]) { sv[t] = sv[t + s]; si[t] = si[t + s]; }
        __syncthreads();
    }
    if (t == 0) { value[blockIdx.x] = sv[0]; index[blockIdx.x] = si[0]; }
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
    float* v = filled<float>(1400, [](int i) { return (i * 2654435761u >> 9) % 9973; });
    float* value = filled<float>(6, [](int i) { return 0; });
    int* index = filled<int>(6, [](int i) { return 0; });
    argmin<<<6, 256, 2048>>>(v, 1400, value, index);
    show("value", value, 6);
    show("index", index, 6);
    return 0;
}
