// Edit distance on one tile, by anti-diagonals.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

#define B 16
__global__ void align(const int* cost, int* out) {
    __shared__ int m[B + 1][B + 1];
    __shared__ int c[B][B];
    int t = threadIdx.x;
    for (int r = 0; r < B; r++) c[r][t] = cost[(blockIdx.x * B + r) * B + t];
    if (t == 0) m[0][0] = 0;
    m[0][t + 1] = t + 1;
    m[t + 1][0] = t + 1;
    __syncthreads();
    for (int d = 0; d < 2 * B - 1; d++) {
        int x = t + 1, y = d - t + 1;
        if (y >= 1 && y <= B) m[y][x] = min(m[y - 1][x - 1] + c[y - 1][x - 1], min(m[y][x - 1], m[y - 1][x]) + 1);
        __syncthreads();
    }
    for (int r = 0; r < B; r++) out[(blockIdx.x * B + r) * B + t] = m[r + 1][t + 1];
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
    int* cost = filled<int>(6*256, [](int i) { return (i * 2654435761u >> 9) % 3; });
    int* out = filled<int>(6*256, [](int i) { return 0; });
    align<<<6, B>>>(cost, out);
    show("out", out, 6*256);
    return 0;
}
