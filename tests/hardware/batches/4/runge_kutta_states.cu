// Integrates a small system, keeping each thread's state in a global record.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

__device__ void slope(const double* s, double* d) { d[0] = s[1]; d[1] = -s[0]; d[2] = 0.5 * s[2]; }
__global__ void integrate(double* states, double* history, int steps, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    double* s = states + 3 * i;
    for (int t = 0; t < steps; t++) {
        double k1[3], mid[3], k2[3];
        slope(s, k1);
        for (int c = 0; c < 3; c++) mid[c] = s[c] + 0.05 * k1[c];
        slope(mid, k2);
        for (int c = 0; c < 3; c++) s[c] += 0.1 * k2[c];
        history[t * n + i] = s[0];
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
    double* states = filled<double>(3*192, [](int i) { return i % 5 + 1; });
    double* history = filled<double>(6*192, [](int i) { return 0; });
    integrate<<<3, 64>>>(states, history, 6, 192);
    show("history", history, 6*192);
    return 0;
}
