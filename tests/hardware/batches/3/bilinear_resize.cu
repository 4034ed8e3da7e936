// Bilinear scaling of a three-channel image.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

__global__ void resize(const uchar3* src, int sw, int sh, float* dst, int dw, int dh) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= dw || y >= dh) return;
    float fx = x * 0.75f, fy = y * 0.75f;
    int x0 = fx, y0 = fy, x1 = min(x0 + 1, sw - 1), y1 = min(y0 + 1, sh - 1);
    float u = fx - x0, v = fy - y0;
    uchar3 a = src[y0 * sw + x0], b = src[y0 * sw + x1], c = src[y1 * sw + x0], d = src[y1 * sw + x1];
    dst[y * dw + x] = (a.x * (1 - u) + b.x * u) * (1 - v) + (c.x * (1 - u) + d.x * u) * v;
    dst[(dh + y) * dw + x] = (a.z * (1 - u) + b.z * u) * (1 - v) + (c.z * (1 - u) + d.z * u) * v;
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
    uint8_t* src = filled<uint8_t>(3*45*30, [](int i) { return (i * 2654435761u >> 9) % 200; });
    float* dst = filled<float>(2*60*40, [](int i) { return 0; });
    resize<<<dim3(4, 3), dim3(16, 16)>>>((uchar3*)src, 45, 30, dst, 60, 40);
    show("dst", dst, 2*60*40);
    return 0;
}
