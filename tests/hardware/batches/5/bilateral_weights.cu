// An edge-keeping filter with a spatial table in constant memory.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

__constant__ float spatial[5] = {1, 2, 4, 2, 1};
__global__ void smooth(const float* in, float* out, int w, int h) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < 2 || y < 2 || x >= w - 2 || y >= h - 2) return;
    float sum = 0, norm = 0;
    for (int j = -2; j <= 2; j++)
        for (int i = -2; i <= 2; i++) {
            float v = in[(y + j) * w + x + i], d = v - in[y * w + x];
            float k = spatial[j + 2] * spatial[i + 2] * __expf(-d * d / 200);
            sum += k * v;
            norm += k;
        }
    out[y * w + x] = sum / norm;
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
    float* in = filled<float>(48*32, [](int i) { return (i * 2654435761u >> 9) % 30; });
    float* out = filled<float>(48*32, [](int i) { return 0; });
    smooth<<<dim3(3, 2), dim3(16, 16)>>>(in, out, 48, 32);
    show("out", out, 48*32);
    return 0;
}
