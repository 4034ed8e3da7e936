// Lax and Friedrichs's step on cells of three fields.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

struct Cell { double h, hu, hv; };
__global__ void advance(const Cell* __restrict__ old, Cell* __restrict__ next, int w, int h) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    const Cell &l = old[y * w + (x + w - 1) % w], &r = old[y * w + (x + 1) % w];
    const Cell &u = old[(y + h - 1) % h * w + x], &d = old[(y + 1) % h * w + x];
    Cell c;
    c.h = 0.25 * (l.h + r.h + u.h + d.h) - 0.1 * (r.hu - l.hu + d.hv - u.hv);
    c.hu = 0.5 * (l.hu + r.hu);
    c.hv = 0.5 * (u.hv + d.hv);
    next[y * w + x] = c;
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
    double* old = filled<double>(3*32*24, [](int i) { return i % 7 + 2; });
    double* next = filled<double>(3*32*24, [](int i) { return 0; });
    advance<<<dim3(2, 3), dim3(16, 8)>>>((Cell*)old, (Cell*)next, 32, 24);
    show("next", next, 3*32*24);
    return 0;
}
