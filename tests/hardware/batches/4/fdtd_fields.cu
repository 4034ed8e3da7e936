// One step of the electric and magnetic fields on a staggered grid.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

#define NX 40
#define NY 70
__global__ void stepE(float* ex, float* ey, const float* hz, const float* source, int t) {
    int j = blockIdx.x * blockDim.x + threadIdx.x, i = blockIdx.y * blockDim.y + threadIdx.y;
    if (i < NX && j < NY) {
        if (i == 0) ey[i * NY + j] = source[t];
        else ey[i * NY + j] = ey[i * NY + j] - 0.5f * (hz[i * NY + j] - hz[(i - 1) * NY + j]);
        if (j > 0) ex[i * NY + j] -= 0.5f * (hz[i * NY + j] - hz[i * NY + j - 1]);
    }
}
__global__ void stepH(const float* ex, const float* ey, float* hz) {
    int j = blockIdx.x * blockDim.x + threadIdx.x, i = blockIdx.y * blockDim.y + threadIdx.y;
    if (i < NX - 1 && j < NY - 1) hz[i * NY + j] -= 0.25f * (ex[i * NY + j + 1] - ex[i * NY + j] + ey[(i + 1) * NY + j] - ey[i * NY + j]);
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
    float* ex = filled<float>(NX*NY, [](int i) { return i % 3; });
    float* ey = filled<float>(NX*NY, [](int i) { return i % 4; });
    float* hz = filled<float>(NX*NY, [](int i) { return i % 5 + 9; });
    float* source = filled<float>(2, [](int i) { return 3; });
    stepE<<<dim3(3, 5), dim3(32, 8)>>>(ex, ey, hz, source, 1);
    stepH<<<dim3(3, 5), dim3(32, 8)>>>(ex, ey, hz);
    show("hz", hz, NX*NY);
    return 0;
}
