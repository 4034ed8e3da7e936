// Thomas's algorithm on many systems, stored interleaved.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

__global__ void thomas(const double* a, const double* b, double* c, double* d, int n, int systems) {
    int s = blockIdx.x * blockDim.x + threadIdx.x;
    if (s >= systems) return;
    c[s] /= b[s];
    d[s] /= b[s];
    for (int i = 1; i < n; i++) {
        int at = i * systems + s;
        double m = 1.0 / (b[at] - a[at] * c[at - systems]);
        c[at] *= m;
        d[at] = (d[at] - a[at] * d[at - systems]) * m;
    }
    for (int i = n - 2; i >= 0; i--) d[i * systems + s] -= c[i * systems + s] * d[(i + 1) * systems + s];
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
    double* a = filled<double>(200*14, [](int i) { return 1; });
    double* b = filled<double>(200*14, [](int i) { return 5; });
    double* c = filled<double>(200*14, [](int i) { return 1; });
    double* d = filled<double>(200*14, [](int i) { return i % 7 + 5; });
    thomas<<<2, 128>>>(a, b, c, d, 14, 200);
    show("d", d, 200*14);
    return 0;
}
