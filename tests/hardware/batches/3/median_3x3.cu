// A median filter that sorts a window in a per-thread array.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

__global__ void median(const int* in, int* out, int w, int h) {
    int x = blockIdx.x * 32 + threadIdx.x, y = blockIdx.y * 4 + threadIdx.y, win[9], n = 0;
    for (int j = -1; j <= 1; j++)
        for (int i = -1; i <= 1; i++) win[n++] = in[min(max(y + j, 0), h - 1) * w + min(max(x + i, 0), w - 1)];
    for (int a = 0; a < 5; a++)
        for (int b = a + 1; b < 9; b++)
            if (win[b] < win[a]) { int t = win[a]; win[a] = win[b]; win[b] = t; }
    out[y * w + x] = win[4];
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
    int* in = filled<int>(64*24, [](int i) { return (i * 2654435761u >> 9) % 256; });
    int* out = filled<int>(64*24, [](int i) { return 0; });
    median<<<dim3(2, 6), dim3(32, 4)>>>(in, out, 64, 24);
    show("out", out, 64*24);
    return 0;
}
