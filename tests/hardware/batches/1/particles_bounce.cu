// Particles as structs with methods, updated through a reference.
#include <iostream>

struct Vec3 {
    float x, y, z;
    __host__ __device__ Vec3 operator*(float s) const { return {x * s, y * s, z * s}; }
    __host__ __device__ Vec3& operator+=(const Vec3& o) {
        x += o.x;
        y += o.y;
        z += o.z;
        return *this;
    }
};

struct Particle { Vec3 position, velocity; float mass; int bounces; };

__global__ void advance(Particle* particles, int count, float dt) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= count) return;
    Particle& p = particles[i];
    p.velocity.y -= 9.75f * dt;
    p.position += p.velocity * dt;
    if (p.position.y < 0.0f) {
        p.position.y = 0.0f;
        p.velocity.y *= -0.5f;
        p.bounces++;
    }
}

int main() {
    const int count = 1000;
    Particle* particles;
    cudaMallocManaged(&particles, count * sizeof(Particle));
    for (int i = 0; i < count; i++) particles[i] = {{float(i), float(i % 8), 0}, {1, 0, 2}, 1, 0};
    for (int s = 0; s < 3; s++) advance<<<(count + 127) / 128, 128>>>(particles, count, 0.25f);
    cudaDeviceSynchronize();
    int bounces = 0;
    for (int i = 0; i < count; i++) bounces += particles[i].bounces;
    std::cout << bounces << " bounces, last x = " << particles[count - 1].position.x << '\n';
}
