// Particles as padded records bounce off the walls of a box.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

struct __align__(16) Ball { float x, y, vx, vy; };
__global__ void move(Ball* balls, int n, float dt) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    Ball& b = balls[i];
    b.x += b.vx * dt;
    b.y += b.vy * dt;
    if (b.x > 20) b.vx = -b.vx;
    if (b.y > 25) b.vy = -b.vy;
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
    float* data = filled<float>(4*1500, [](int i) { return (i * 2654435761u >> 9) % 24; });
    move<<<6, 256>>>((Ball*)data, 1500, 0.5f);
    show("data", data, 4*1500);
    return 0;
}
