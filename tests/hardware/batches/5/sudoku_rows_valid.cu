// Checks the rows and columns of a grid for each thread.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

__global__ void check(const unsigned char* grids, int* bad) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    const unsigned char* g = grids + 81 * i;
    for (int r = 0; r < 9; r++) {
        unsigned row = 0, col = 0;
        for (int c = 0; c < 9; c++) { row |= 1 << g[r * 9 + c]; col |= 1 << g[c * 9 + r]; }
        if (row != 511 || col != 511) { bad[i] = r + 1; return; }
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
    uint8_t* grids = filled<uint8_t>(81*128, [](int i) { return (i * 2654435761u >> 9) % 150 == 0 ? 0 : (i % 81 / 9 + i % 9) % 9; });
    int* bad = filled<int>(128, [](int i) { return 0; });
    check<<<2, 64>>>(grids, bad);
    show("bad", bad, 128);
    return 0;
}
