// Steps of Gaussian elimination on the trailing block.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

__global__ void scale(float* a, int n, int k) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i > k && i < n) a[i * n + k] = a[i * n + k] / a[k * n + k];
}
__global__ void update(float* a, int n, int k) {
    int j = blockIdx.x * blockDim.x + threadIdx.x, i = blockIdx.y * blockDim.y + threadIdx.y;
    if (i > k && j > k && i < n && j < n) a[i * n + j] -= a[i * n + k] * a[k * n + j];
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
    float* a = filled<float>(50*50, [](int i) { return i % 51 == 0 ? 200 : i % 7; });
    for (int k = 0; k < 3; k++) {
    scale<<<1, 64>>>(a, 50, k);
    update<<<dim3(2, 7), dim3(32, 8)>>>(a, 50, k);
    }
    show("a", a, 50*50);
    return 0;
}
