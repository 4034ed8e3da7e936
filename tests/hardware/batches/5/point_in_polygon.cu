// The crossing test of many points against one polygon.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

__global__ void inside(const float2* poly, int sides, const float2* p, int* in) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float2 q = p[i];
    bool odd = false;
    for (int a = 0, b = sides - 1; a < sides; b = a++)
        if ((poly[a].y > q.y) != (poly[b].y > q.y) && q.x < poly[a].x + poly[b].x) odd = !odd;
    in[i] = odd;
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
    float* poly = filled<float>(22, [](int i) { return i * 29 % 40; });
    float* p = filled<float>(1024, [](int i) { return (i * 2654435761u >> 9) % 60; });
    int* in = filled<int>(512, [](int i) { return 0; });
    inside<<<4, 128>>>((float2*)poly, 11, (float2*)p, in);
    show("in", in, 512);
    return 0;
}
