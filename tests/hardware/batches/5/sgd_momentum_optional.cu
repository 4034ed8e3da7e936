// A parameter update whose parts are switched by arguments.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

__global__ void sgd(float* w, const float* g, float* velocity, const float* mask, float decay, bool nesterov, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    float d = g[i];
    if (decay != 0) d += decay * w[i];
    if (velocity) {
        velocity[i] = 0.5f * velocity[i] + d;
        d = nesterov ? d + 0.5f * velocity[i] : velocity[i];
    }
    if (mask != nullptr) d *= mask[i];
    w[i] -= 0.125f * d;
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
    float* w = filled<float>(1300, [](int i) { return i % 9 + 10; });
    float* g = filled<float>(1300, [](int i) { return i % 3; });
    float* v = filled<float>(1300, [](int i) { return 1; });
    float* mask = filled<float>(1300, [](int i) { return i % 2; });
    sgd<<<6, 256>>>(w, g, v, mask, 0.25f, true, 1300);
    sgd<<<6, 256>>>(w, g, nullptr, nullptr, 0, false, 1300);
    show("w", w, 1300);
    return 0;
}
