// A horizontal blur through a shared row with a halo, weights passed by value.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

const int R = 4, W = 128;
struct Weights { float w[2 * R + 1]; };
__global__ void blur(const float* in, float* out, int width, Weights k) {
    __shared__ float row[W + 2 * R];
    const float* line = in + blockIdx.y * width;
    for (int i = threadIdx.x; i < W + 2 * R; i += blockDim.x) {
        int x = blockIdx.x * W + i - R;
        row[i] = (x >= 0 && x < width) ? line[x] : 0.0f;
    }
    __syncthreads();
    for (int part = 0; part < 2; part++) {
        int i = 2 * threadIdx.x + part;
        float sum = 0;
#pragma unroll
        for (int d = 0; d <= 2 * R; d++) sum += k.w[d] * row[i + d];
        out[blockIdx.y * width + blockIdx.x * W + i] = sum;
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
    float* in = filled<float>(256*10, [](int i) { return i % 19; });
    float* out = filled<float>(256*10, [](int i) { return 0; });
    blur<<<dim3(2, 10), W / 2>>>(in, out, 256, Weights{{1, 2, 3, 4, 5, 4, 3, 2, 1}});
    show("out", out, 256*10);
    return 0;
}
