// Spreads each gradient over the windows that hold its pixel.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

__global__ void backward(const float* dy, float* dx, int w, int h, int k, int stride) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= w || y >= h) return;
    int ow = (w - k) / stride + 1, oh = (h - k) / stride + 1;
    int x0 = x < k ? 0 : (x - k) / stride + 1, x1 = min(x / stride + 1, ow);
    int y0 = y < k ? 0 : (y - k) / stride + 1, y1 = min(y / stride + 1, oh);
    float g = 0;
    for (int p = y0; p < y1; ++p)
        for (int q = x0; q < x1; ++q) g += dy[p * ow + q];
    dx[y * w + x] = g / (k * k);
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
    float* dy = filled<float>(400, [](int i) { return i % 9 * 25; });
    float* dx = filled<float>(43*43, [](int i) { return 0; });
    backward<<<dim3(2, 6), dim3(32, 8)>>>(dy, dx, 43, 43, 5, 2);
    show("dx", dx, 43*43);
    return 0;
}
