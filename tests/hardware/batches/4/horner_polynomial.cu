// Evaluates a polynomial at four points a thread.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

__global__ void horner(const double* __restrict__ c, int degree, const double* x, double* y, int n) {
#pragma unroll
    for (int k = 0; k < 4; k++) {
        int i = (blockIdx.x * 4 + k) * blockDim.x + threadIdx.x;
        if (i < n) {
            double r = c[degree];
            for (int d = degree - 1; d >= 0; d--) r = r * x[i] + c[d];
            y[i] = r;
        }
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
    double* c = filled<double>(8, [](int i) { return i + 1; });
    double* x = filled<double>(1900, [](int i) { return i % 4 * 0.25; });
    double* y = filled<double>(1900, [](int i) { return 0; });
    horner<<<4, 128>>>(c, 7, x, y, 1900);
    show("y", y, 1900);
    return 0;
}
