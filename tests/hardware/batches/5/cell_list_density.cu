// Density of each particle from the particles in neighbouring cells.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

__global__ void density(const float* pos, const int* cellStart, float* rho, int cells) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int cell = pos[i];
    float sum = 0;
    for (int c = max(cell - 1, 0); c <= min(cell + 1, cells - 1); c++) {
        int end = cellStart[c + 1];
        for (int j = cellStart[c]; j < end; j++)
            if (j != i) sum += fmaxf(0, 1 - fabsf(pos[i] - pos[j]));
    }
    rho[i] = sum;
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
    float* pos = filled<float>(512, [](int i) { return i * 0.125f; });
    int* cellStart = filled<int>(65, [](int i) { return i == 64 ? 512 : i * 8 + i * i % 5; });
    float* rho = filled<float>(512, [](int i) { return 0; });
    density<<<4, 128>>>(pos, cellStart, rho, 64);
    show("rho", rho, 512);
    return 0;
}
