// Sobel gradient magnitude of a byte image.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

__global__ void sobel(const unsigned char* img, unsigned char* out, int w, int h) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < 1 || y < 1 || x >= w - 1 || y >= h - 1) return;
    int gx = -img[(y - 1) * w + x - 1] + img[(y - 1) * w + x + 1]
             - 2 * img[y * w + x - 1] + 2 * img[y * w + x + 1]
             - img[(y + 1) * w + x - 1] + img[(y + 1) * w + x + 1];
    int gy = -img[(y - 1) * w + x - 1] - 2 * img[(y - 1) * w + x] - img[(y - 1) * w + x + 1]
             + img[(y + 1) * w + x - 1] + 2 * img[(y + 1) * w + x] + img[(y + 1) * w + x + 1];
    out[y * w + x] = min(255, abs(gx) + abs(gy));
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
    uint8_t* img = filled<uint8_t>(100*60, [](int i) { return (i * 2654435761u >> 9) % 50; });
    uint8_t* out = filled<uint8_t>(100*60, [](int i) { return 0; });
    sobel<<<dim3(7, 4), dim3(16, 16)>>>(img, out, 100, 60);
    show("out", out, 100*60);
    return 0;
}
