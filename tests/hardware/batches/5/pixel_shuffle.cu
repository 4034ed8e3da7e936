// Moves channels into space, as super-resolution networks do.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

__global__ void shuffle(const float* __restrict__ in, float* __restrict__ out, int C, int H, int W, int r) {
    for (size_t o = blockIdx.x * blockDim.x + threadIdx.x; o < (size_t)C * H * W * r * r; o += gridDim.x * blockDim.x) {
        int x = o % (W * r), y = o / (W * r) % (H * r), c = o / (W * r) / (H * r);
        out[o] = in[(((c * r + y % r) * r + x % r) * H + y / r) * W + x / r];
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
    float* in = filled<float>(2*9*10*12, [](int i) { return i % 101; });
    float* out = filled<float>(2*9*10*12, [](int i) { return 0; });
    shuffle<<<3, 96>>>(in, out, 2, 10, 12, 3);
    show("out", out, 2*9*10*12);
    return 0;
}
