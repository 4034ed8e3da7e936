// Rotary position embedding applied in place to pairs of features.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

__global__ void rope(float* q, const float* cosines, const float* sines, int heads, int dim) {
    int pos = blockIdx.x, h = threadIdx.y, k = threadIdx.x;
    float* v = q + (pos * heads + h) * dim;
    float c = cosines[pos * dim / 2 + k], s = sines[pos * dim / 2 + k];
    float x0 = v[2 * k], x1 = v[2 * k + 1];
    v[2 * k] = x0 * c - x1 * s;
    v[2 * k + 1] = x0 * s + x1 * c;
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
    float* q = filled<float>(20*4*48, [](int i) { return i % 9 + 1; });
    float* cosines = filled<float>(20*24, [](int i) { return 0.75f; });
    float* sines = filled<float>(20*24, [](int i) { return 0.25f; });
    rope<<<20, dim3(24, 4)>>>(q, cosines, sines, 4, 48);
    show("q", q, 20*4*48);
    return 0;
}
