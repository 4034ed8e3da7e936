// Keeps each row's three largest values by insertion.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

__global__ void top3(const float* x, float* best, int cols) {
    int row = blockIdx.x * blockDim.x + threadIdx.x;
    float* mine = best + 3 * row;
    mine[0] = mine[1] = mine[2] = -1;
    for (int c = 0; c < cols; c++) {
        float v = x[row * cols + c];
        if (v <= mine[2]) continue;
        int at = 2;
        for (; at > 0 && mine[at - 1] < v; at--) mine[at] = mine[at - 1];
        mine[at] = v;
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
    float* x = filled<float>(128*21, [](int i) { return (i * 2654435761u >> 9) % 500; });
    float* best = filled<float>(128*3, [](int i) { return 0; });
    top3<<<2, 64>>>(x, best, 21);
    show("best", best, 128*3);
    return 0;
}
