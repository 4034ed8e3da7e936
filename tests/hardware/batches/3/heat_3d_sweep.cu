// A seven-point stencil that marches along z with its column in registers.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

__global__ void heat(const float* __restrict__ u, float* __restrict__ v, int nx, int ny, int nz) {
    int x = blockIdx.x * blockDim.x + threadIdx.x + 1, y = blockIdx.y * blockDim.y + threadIdx.y + 1;
    if (x >= nx - 1 || y >= ny - 1) return;
    int plane = nx * ny, c = y * nx + x + plane;
    float below = u[c - plane], here = u[c];
    for (int z = 1; z < nz - 1; z++, c += plane) {
        float above = u[c + plane];
        v[c] = here + 0.125f * (u[c - 1] + u[c + 1] + u[c - nx] + u[c + nx] + below + above - 6 * here);
        below = here;
        here = above;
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
    float* u = filled<float>(40*20*13, [](int i) { return i % 13; });
    float* v = filled<float>(40*20*13, [](int i) { return 0; });
    heat<<<dim3(2, 5), dim3(32, 4)>>>(u, v, 40, 20, 13);
    show("v", v, 40*20*13);
    return 0;
}
