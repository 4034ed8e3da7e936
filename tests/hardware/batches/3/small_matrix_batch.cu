// Multiplies many 3 by 3 matrices, one pair a thread.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

struct Mat3 { double m[3][3]; };
__device__ Mat3 operator*(const Mat3& a, const Mat3& b) {
    Mat3 c{};
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++)
            for (int k = 0; k < 3; k++) c.m[i][j] += a.m[i][k] * b.m[k][j];
    return c;
}
__global__ void multiply(const Mat3* a, const Mat3* b, Mat3* c, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) c[i] = a[i] * b[i];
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
    double* a = filled<double>(9*300, [](int i) { return i % 4; });
    double* b = filled<double>(9*300, [](int i) { return i % 5; });
    double* c = filled<double>(9*300, [](int i) { return 0; });
    multiply<<<3, 128>>>((Mat3*)a, (Mat3*)b, (Mat3*)c, 300);
    show("c", c, 9*300);
    return 0;
}
