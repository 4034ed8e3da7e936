// A full Haar transform of each block's samples.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

__global__ void haar(float* data) {
    __shared__ float s[256];
    int t = threadIdx.x;
    float* mine = data + blockIdx.x * 256;
    s[t] = mine[t]; s[t + 128] = mine[t + 128];
    for (int n = 128; n >= 1; n >>= 1) {
        __syncthreads();
        float a = 0, b = 0;
        if (t < n) { a = s[2 * t]; b = s[2 * t + 1]; }
        __syncthreads();
        if (t < n) { s[t] = (a + b) / 2; mine[n + t] = a - b; }
    }
    if (t == 0) mine[0] = s[0];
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
    float* data = filled<float>(5*256, [](int i) { return (255 - i % 256) * 2 + i % 2; });
    haar<<<5, 128>>>(data);
    show("data", data, 5*256);
    return 0;
}
