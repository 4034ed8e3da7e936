// Fills in the green channel, with a case for each kind of pixel.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

__global__ void green(const unsigned short* raw, unsigned short* g, int w, int h) {
    int x = blockIdx.x * blockDim.x + threadIdx.x + 1, y = blockIdx.y * blockDim.y + threadIdx.y + 1, i = y * w + x;
    if (x >= w - 1 || y >= h - 1) return;
    switch ((y & 1) * 2 + (x & 1)) {
    case 0: g[i] = (raw[i - 1] + raw[i + 1]) / 2; break;
    case 3: g[i] = (raw[i - w] + raw[i + w]) / 2; break;
    default: g[i] = raw[i];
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
    uint16_t* raw = filled<uint16_t>(66*26, [](int i) { return (i * 2654435761u >> 9) % 1024; });
    uint16_t* g = filled<uint16_t>(66*26, [](int i) { return 0; });
    green<<<dim3(4, 2), dim3(16, 12)>>>(raw, g, 66, 26);
    show("g", g, 66*26);
    return 0;
}
