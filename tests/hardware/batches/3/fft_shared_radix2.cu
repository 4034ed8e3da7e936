// A radix-2 transform of 128 points in shared memory.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

__global__ void fft(float2* data) {
    __shared__ float2 s[128];
    int t = threadIdx.x;
    float2* mine = data + blockIdx.x * 128;
    s[__brev(t) >> 25] = mine[t];
    s[__brev(t + 64) >> 25] = mine[t + 64];
    for (int half = 1; half < 128; half <<= 1) {
        __syncthreads();
        int k = t & (half - 1), i = 2 * (t - k) + k;
        float sn, cs;
        sincospif(-(float)k / half, &sn, &cs);
        float2 a = s[i], b = s[i + half];
        float2 r = make_float2(b.x * cs - b.y * sn, b.x * sn + b.y * cs);
        s[i] = make_float2(a.x + r.x, a.y + r.y);
        s[i + half] = make_float2(a.x - r.x, a.y - r.y);
    }
    __syncthreads();
    mine[t] = s[t];
    mine[t + 64] = s[t + 64];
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
    float* data = filled<float>(8*256, [](int i) { return i % 5 + 10; });
    fft<<<8, 64>>>((float2*)data);
    show("data", data, 8*256);
    return 0;
}
