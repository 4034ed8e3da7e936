// The streaming and collision step of a nine-direction lattice.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

__constant__ int ex[9] = {0, 1, 0, -1, 0, 1, -1, -1, 1}, ey[9] = {0, 0, 1, 0, -1, 1, 1, -1, -1};
__global__ void step(const float* f, float* g, const int* wall, int w, int h) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y;
    if (wall[y * w + x]) return;
    float in[9], rho = 0;
    for (int q = 0; q < 9; q++) {
        in[q] = f[(q * h + (y - ey[q] + h) % h) * w + (x - ex[q] + w) % w];
        rho += in[q];
    }
    for (int q = 0; q < 9; q++) g[(q * h + y) * w + x] = 0.5f * (in[q] + rho / 9);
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
    float* f = filled<float>(9*64*12, [](int i) { return i % 6 + 1; });
    float* g = filled<float>(9*64*12, [](int i) { return 0; });
    int* wall = filled<int>(64*12, [](int i) { return (i * 2654435761u >> 9) % 10 == 0; });
    step<<<dim3(1, 12), 64>>>(f, g, wall, 64, 12);
    show("g", g, 9*64*12);
    return 0;
}
