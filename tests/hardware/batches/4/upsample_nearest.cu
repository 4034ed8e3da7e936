// Doubles an image, each thread writing a 2 by 2 patch.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

__global__ void upsample(const float* in, float* out, int w, int h) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < w && y < h)
        for (int j = 0; j < 2; j++)
            for (int i = 0; i < 2; i++) out[(2 * y + j) * 2 * w + 2 * x + i] = in[y * w + x];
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
    float* in = filled<float>(50*30, [](int i) { return i % 31; });
    float* out = filled<float>(4*50*30, [](int i) { return 0; });
    upsample<<<dim3(4, 2), dim3(16, 16)>>>(in, out, 50, 30);
    show("out", out, 4*50*30);
    return 0;
}
