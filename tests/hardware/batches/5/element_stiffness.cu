// Gathers the corners of each triangle and writes its small matrix.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

__global__ void stiffness(const double2* nodes, const int3* tris, double* k, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    int3 t = tris[i];
    double2 p[3] = {nodes[t.x], nodes[t.y], nodes[t.z]};
    for (int a = 0; a < 3; a++)
        for (int b = 0; b < 3; b++) {
            double2 u = p[(a + 1) % 3], v = p[(b + 2) % 3];
            k[(a * 3 + b) * n + i] = u.x * v.x + u.y * v.y;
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
    double* nodes = filled<double>(600, [](int i) { return i % 13; });
    int* tris = filled<int>(1350, [](int i) { return (i / 5 + (i * 2654435761u >> 9) % 20) % 300; });
    double* k = filled<double>(9*450, [](int i) { return 0; });
    stiffness<<<4, 128>>>((double2*)nodes, (int3*)tris, k, 450);
    show("k", k, 9*450);
    return 0;
}
