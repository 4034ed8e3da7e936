#include <cstdio>
#include <cstdlib>

#define N 3000

struct Particle {
    float x, y, z;
    float vx, vy, vz;
    float mass;
};

// One Euler step along x.
__global__ void advance(Particle *particles, float dt, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) particles[i].x += particles[i].vx * dt;  // => array-of-structs
}

int main() {
    size_t bytes = N * sizeof(Particle);
    Particle *host = (Particle *)malloc(bytes), *device;
    for (int i = 0; i < N; i++) {
        host[i].x = host[i].y = host[i].z = i;
        host[i].vx = host[i].vy = host[i].vz = i % 7;
        host[i].mass = 1;
    }
    cudaMalloc(&device, bytes);
    cudaMemcpy(device, host, bytes, cudaMemcpyHostToDevice);
    advance<<<(N + 255) / 256, 256>>>(device, 0.5f, N);
    cudaMemcpy(host, device, bytes, cudaMemcpyDeviceToHost);
    double total = 0;
    for (int i = 0; i < N; i++) total += host[i].x * (i % 5);
    printf("%.1f\n", total);
}
