// Rotates each vector by its own quaternion.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

__device__ float3 cross(float3 a, float3 b) { return make_float3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x); }
__global__ void rotate(const float4* q, float3* v, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    float3 u = make_float3(q[i].x, q[i].y, q[i].z), t = cross(u, v[i]), s = cross(u, t);
    v[i].x += 2 * (q[i].w * t.x + s.x);
    v[i].y += 2 * (q[i].w * t.y + s.y);
    v[i].z += 2 * (q[i].w * t.z + s.z);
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
    float* q = filled<float>(4*700, [](int i) { return i % 3 * 0.25f; });
    float* v = filled<float>(3*700, [](int i) { return i % 5 + 8; });
    rotate<<<3, 256>>>((float4*)q, (float3*)v, 700);
    show("v", v, 3*700);
    return 0;
}
