// Flips the spins of one colour where that lowers the energy.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

template <bool Black> __global__ void flip(signed char* mine, const signed char* __restrict__ other, int nx, int ny) {
    const long long tid = static_cast<long long>(blockDim.x) * blockIdx.x + threadIdx.x;
    const int i = tid / ny, j = tid % ny;
    if (i >= nx) return;
    int up = i + 1 < nx ? i + 1 : 0, down = i ? i - 1 : nx - 1;
    int side = (Black ? i % 2 : !(i % 2)) ? (j + 1 < ny ? j + 1 : 0) : (j ? j - 1 : ny - 1);
    int sum = other[down * ny + j] + other[i * ny + j] + other[up * ny + j] + other[i * ny + side];
    if (sum * mine[i * ny + j] < 0) mine[i * ny + j] = -mine[i * ny + j];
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
    int8_t* a = filled<int8_t>(40*36, [](int i) { return (i * 2654435761u >> 9) % 3 ? 1 : -1; });
    int8_t* b = filled<int8_t>(40*36, [](int i) { return (i * 2654435761u >> 9) % 4 ? 1 : -1; });
    flip<true><<<6, 256>>>(a, b, 40, 36);
    flip<false><<<6, 256>>>(b, a, 40, 36);
    show("a", a, 40*36);
    show("b", b, 40*36);
    return 0;
}
