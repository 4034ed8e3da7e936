// Blends two RGBA images, leaving transparent pixels alone.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

__global__ void blend(uchar4* dst, const uchar4* src, int n) {
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
        uchar4 s = src[i];
        if (s.w == 0) continue;
        dst[i].x = (s.x * s.w + dst[i].x * (255 - s.w)) / 255;
        dst[i].y = (s.y * s.w + dst[i].y * (255 - s.w)) / 255;
        dst[i].z = (s.z * s.w + dst[i].z * (255 - s.w)) / 255;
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
    uint8_t* dst = filled<uint8_t>(4*2100, [](int i) { return i % 200; });
    uint8_t* src = filled<uint8_t>(4*2100, [](int i) { return (i * 2654435761u >> 9) % 4 * 80; });
    blend<<<3, 128>>>((uchar4*)dst, (uchar4*)src, 2100);
    show("dst", dst, 4*2100);
    return 0;
}
