// The stream triad with four elements a thread and a tail.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

__global__ void triad(double* a, const double* b, const double* c, double s, int n) {
    int i = (blockIdx.x * blockDim.x + threadIdx.x) * 4;
    if (i + 3 < n) {
        a[i] = b[i] + s * c[i];
        a[i + 1] = b[i + 1] + s * c[i + 1];
        a[i + 2] = b[i + 2] + s * c[i + 2];
        a[i + 3] = b[i + 3] + s * c[i + 3];
    } else
        for (; i < n; i++) a[i] = b[i] + s * c[i];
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
    double* a = filled<double>(2003, [](int i) { return 0; });
    double* b = filled<double>(2003, [](int i) { return i % 7; });
    double* c = filled<double>(2003, [](int i) { return i % 3; });
    triad<<<4, 128>>>(a, b, c, 3, 2003);
    show("a", a, 2003);
    return 0;
}
