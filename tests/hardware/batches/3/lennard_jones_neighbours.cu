// Forces from a padded neighbour list with a cut-off.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

__global__ void forces(const float4* __restrict__ pos, const int* __restrict__ list, const int* counts, float3* force, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    float4 p = pos[i];
    float3 f = {0, 0, 0};
    for (int k = 0; k < counts[i]; k++) {
        float4 o = pos[list[k * n + i]];
        float dx = p.x - o.x, dy = p.y - o.y, dz = p.z - o.z, r2 = dx * dx + dy * dy + dz * dz;
        if (r2 < 60.5f) { f.x += dx * dx * o.w; f.y += dy * dy * o.w; f.z += dz * dz * o.w; }
    }
    force[i] = f;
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
    float* pos = filled<float>(4*500, [](int i) { return (i * 2654435761u >> 9) % 10; });
    int* list = filled<int>(500*12, [](int i) { return (i * 2654435761u >> 9) % 500; });
    int* counts = filled<int>(500, [](int i) { return 3 + i * 7 % 10; });
    float* force = filled<float>(1500, [](int i) { return 0; });
    forces<<<4, 128>>>((float4*)pos, list, counts, (float3*)force, 500);
    show("force", force, 1500);
    return 0;
}
