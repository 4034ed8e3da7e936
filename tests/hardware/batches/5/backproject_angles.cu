// Sums a sinogram along the rays through each pixel.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

__global__ void backproject(const float* sino, const float2* angle, float* image, int n, int views, int bins) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    float sum = 0;
    for (int v = 0; v < views; v++) {
        float t = (x - n / 2) * angle[v].x + (y - n / 2) * angle[v].y + bins / 2;
        int b = (int)floorf(t);
        if (b >= 0 && b + 1 < bins) sum += (b + 1 - t) * sino[v * bins + b] + (t - b) * sino[v * bins + b + 1];
    }
    image[y * n + x] = sum;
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
    float* sino = filled<float>(11*40, [](int i) { return i % 9; });
    float* angle = filled<float>(22, [](int i) { return (i * 3 % 9 - 4) * 0.25f; });
    float* image = filled<float>(32*32, [](int i) { return 0; });
    backproject<<<dim3(2, 2), dim3(16, 16)>>>(sino, (float2*)angle, image, 32, 11, 40);
    show("image", image, 32*32);
    return 0;
}
