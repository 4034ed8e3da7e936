// One step of the Adam optimiser.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

__global__ void adam(float* p, const float* g, float* m, float* v, int n, float lr) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        m[i] = 0.9f * m[i] + 0.1f * g[i];
        v[i] = 0.99f * v[i] + 0.01f * g[i] * g[i];
        p[i] -= lr * m[i] / (sqrtf(v[i]) + 1e-6f);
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
    float* p = filled<float>(3000, [](int i) { return i % 9 + 3; });
    float* g = filled<float>(3000, [](int i) { return i % 5 + 1; });
    float* m = filled<float>(3000, [](int i) { return 1; });
    float* v = filled<float>(3000, [](int i) { return 2; });
    adam<<<12, 256>>>(p, g, m, v, 3000, 0.01f);
    show("p", p, 3000);
    return 0;
}
