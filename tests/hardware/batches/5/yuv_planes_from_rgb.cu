// Converts 2 by 2 patches to luma with shared chroma.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

__global__ void toYuv(const uchar3* rgb, unsigned char* luma, unsigned char* u, int w) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    int blue = 0;
    for (int k = 0; k < 4; k++) {
        int at = (2 * y + k / 2) * w + 2 * x + k % 2;
        uchar3 p = rgb[at];
        luma[at] = (p.x + 2 * p.y + p.z) / 4;
        blue += p.z;
    }
    u[y * w / 2 + x] = blue / 4;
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
    uint8_t* rgb = filled<uint8_t>(3*64*32, [](int i) { return (i * 2654435761u >> 9); });
    uint8_t* luma = filled<uint8_t>(64*32, [](int i) { return 0; });
    uint8_t* u = filled<uint8_t>(32*16, [](int i) { return 0; });
    toYuv<<<dim3(2, 2), dim3(16, 8)>>>((uchar3*)rgb, luma, u, 64);
    show("luma", luma, 64*32);
    show("u", u, 32*16);
    return 0;
}
