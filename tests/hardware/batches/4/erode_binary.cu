// Erosion that stops at the first clear neighbour.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

__global__ void erode(const unsigned char* in, unsigned char* out, int w, int h, int r) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= w || y >= h) return;
    bool keep = true;
    for (int j = max(y - r, 0); j <= min(y + r, h - 1) && keep; j++)
        for (int i = max(x - r, 0); i <= min(x + r, w - 1); i++)
            if (!in[j * w + i]) { keep = false; break; }
    out[y * w + x] = keep ? 255 : 0;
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
    uint8_t* in = filled<uint8_t>(70*30, [](int i) { return (i * 2654435761u >> 9) % 23 != 0; });
    uint8_t* out = filled<uint8_t>(70*30, [](int i) { return 0; });
    erode<<<dim3(3, 4), dim3(32, 8)>>>(in, out, 70, 30, 2);
    show("out", out, 70*30);
    return 0;
}
