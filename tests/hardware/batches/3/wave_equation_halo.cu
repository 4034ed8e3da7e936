// A wave step through a shared tile whose edge threads fetch the halo.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

#define TX 16
#define TY 8
__global__ void wave(const float* cur, float* old, const float* speed, int w, int h) {
    __shared__ float s[TY + 2][TX + 2];
    int tx = threadIdx.x + 1, ty = threadIdx.y + 1;
    int x = blockIdx.x * TX + threadIdx.x, y = blockIdx.y * TY + threadIdx.y, i = y * w + x;
    s[ty][tx] = cur[i];
    if (threadIdx.x == 0) s[ty][0] = x > 0 ? cur[i - 1] : 0;
    else if (threadIdx.x == TX - 1) s[ty][TX + 1] = x < w - 1 ? cur[i + 1] : 0;
    if (threadIdx.y == 0) s[0][tx] = y > 0 ? cur[i - w] : 0;
    else if (threadIdx.y == TY - 1) s[TY + 1][tx] = y < h - 1 ? cur[i + w] : 0;
    __syncthreads();
    old[i] = 2 * s[ty][tx] - old[i] + speed[i] * (s[ty - 1][tx] + s[ty + 1][tx] + s[ty][tx - 1] + s[ty][tx + 1] - 4 * s[ty][tx]);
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
    float* cur = filled<float>(64*32, [](int i) { return i % 9 + 4; });
    float* old = filled<float>(64*32, [](int i) { return 1; });
    float* speed = filled<float>(64*32, [](int i) { return 0.25f; });
    wave<<<dim3(4, 4), dim3(TX, TY)>>>(cur, old, speed, 64, 32);
    show("old", old, 64*32);
    return 0;
}
