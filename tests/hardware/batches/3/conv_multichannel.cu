// A direct convolution over channels with padding checks.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

__global__ void conv(const float* x, const float* w, const float* bias, float* y, int C, int H, int W, int K) {
    int ox = threadIdx.x, oy = blockIdx.x * blockDim.y + threadIdx.y, m = blockIdx.y;
    float acc = bias ? bias[m] : 0.f;
    for (int c = 0; c < C; ++c)
        for (int p = 0; p < K; ++p)
            for (int q = 0; q < K; ++q) {
                int iy = oy + p - K / 2, ix = ox + q - K / 2;
                if (iy < 0 || iy >= H || ix < 0 || ix >= W) continue;
                acc += x[(c * H + iy) * W + ix] * w[((m * C + c) * K + p) * K + q];
            }
    y[(m * H + oy) * W + ox] = fmaxf(acc, 0.f);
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
    float* x = filled<float>(3*20*20, [](int i) { return i % 5; });
    float* w = filled<float>(2*3*25, [](int i) { return i % 3; });
    float* bias = filled<float>(2, [](int i) { return 1; });
    float* y = filled<float>(2*400, [](int i) { return 0; });
    conv<<<dim3(5, 2), dim3(20, 4)>>>(x, w, bias, y, 3, 20, 20, 5);
    show("y", y, 2*400);
    return 0;
}
