// Thins edges along the direction of their gradient.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

__global__ void thin(const float* mag, const unsigned char* dir, float* out, int w, int h) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x == 0 || y == 0 || x >= w - 1 || y >= h - 1) return;
    int i = y * w + x;
    float a, b;
    if (dir[i] == 0) { a = mag[i - 1]; b = mag[i + 1]; }
    else if (dir[i] == 1) { a = mag[i - w]; b = mag[i + w]; }
    else { a = mag[i - w - 1]; b = mag[i + w + 1]; }
    out[i] = mag[i] >= a && mag[i] >= b ? mag[i] : 0;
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
    float* mag = filled<float>(64*32, [](int i) { return (i * 2654435761u >> 9) % 100; });
    uint8_t* dir = filled<uint8_t>(64*32, [](int i) { return (i * 2654435761u >> 9) / 7 % 3; });
    float* out = filled<float>(64*32, [](int i) { return 0; });
    thin<<<dim3(2, 4), dim3(32, 8)>>>(mag, dir, out, 64, 32);
    show("out", out, 64*32);
    return 0;
}
