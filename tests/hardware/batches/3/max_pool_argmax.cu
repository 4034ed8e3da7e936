// 2 by 2 max pooling that also records where the maximum was.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

__global__ void pool(const float* in, float* out, int* where, int h, int w, int k) {
    int ow = w / k, oh = h / k;
    int idx = blockIdx.x * blockDim.x + threadIdx.x;
    int c = blockIdx.y;
    if (idx >= ow * oh) return;
    int oy = idx / ow, ox = idx % ow, best = 0;
    float peak = -FLT_MAX;
    for (int dy = 0; dy < k; dy++)
        for (int dx = 0; dx < k; dx++) {
            int at = (c * h + oy * k + dy) * w + ox * k + dx;
            if (in[at] > peak) { peak = in[at]; best = at; }
        }
    out[c * ow * oh + idx] = peak;
    where[c * ow * oh + idx] = best;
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
    float* in = filled<float>(3*48*48, [](int i) { return (i * 2654435761u >> 9) % 1000; });
    float* out = filled<float>(3*24*24, [](int i) { return 0; });
    int* where = filled<int>(3*24*24, [](int i) { return 0; });
    pool<<<dim3(5, 3), 128>>>(in, out, where, 48, 48, 2);
    pool<<<dim3(2, 3), 128>>>(in, out, where, 48, 48, 3);
    show("out", out, 3*24*24);
    show("where", where, 3*24*24);
    return 0;
}
