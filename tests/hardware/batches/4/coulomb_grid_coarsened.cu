// Potential on a grid from atoms in global memory, four points a thread.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

__global__ void potential(const float* atoms, int count, float* grid, int w) {
    int x = blockIdx.x * blockDim.x * 4 + threadIdx.x, y = blockIdx.y;
    float e[4] = {};
    for (int n = 0; n < count * 4; n += 4) {
        float dy = y - atoms[n + 1], rest = dy * dy + atoms[n + 2] * atoms[n + 2];
        for (int k = 0; k < 4; k++) {
            float dx = x + k * blockDim.x - atoms[n];
            e[k] += atoms[n + 3] * rsqrtf(dx * dx + rest);
        }
    }
    for (int k = 0; k < 4; k++) grid[y * w + x + k * blockDim.x] += e[k];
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
    float* atoms = filled<float>(4*15, [](int i) { return i * 7 % 20 + 1; });
    float* grid = filled<float>(128*6, [](int i) { return 1; });
    potential<<<dim3(1, 6), 32>>>(atoms, 15, grid, 128);
    show("grid", grid, 128*6);
    return 0;
}
