// Each pixel finds the nearest of some spheres through a method.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

struct Sphere {
    float x, y, z, radius, shade;
    __device__ float hit(float ox, float oy) const {
        float dx = ox - x, dy = oy - y;
        if (dx * dx + dy * dy < radius * radius) return z + radius;
        return -1;
    }
};
__global__ void trace(const Sphere* s, int count, float* image) {
    int x = threadIdx.x + blockIdx.x * blockDim.x, y = threadIdx.y + blockIdx.y * blockDim.y;
    float nearest = 0, colour = 0;
    for (int i = 0; i < count; i++) {
        float t = s[i].hit(x, y);
        if (t > nearest) { colour = s[i].shade; nearest = t; }
    }
    image[x + y * blockDim.x * gridDim.x] = colour;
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
    float* s = filled<float>(5*11, [](int i) { return (i * 2654435761u >> 9) % (i % 5 == 3 ? 14 : 48); });
    float* image = filled<float>(48*48, [](int i) { return 0; });
    trace<<<dim3(3, 3), dim3(16, 16)>>>((Sphere*)s, 11, image);
    show("image", image, 48*48);
    return 0;
}
