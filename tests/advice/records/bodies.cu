#include <cstdio>

constexpr int kCount = 2000;

struct Body {
    float3 position;
    float mass;
    float3 velocity;
    int id;
};

__global__ void energy(const Body *bodies, float *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= kCount) return;
    const Body b = bodies[i];  // => array-of-structs
    out[i] = b.mass * (b.velocity.x + b.velocity.y + b.velocity.z);
}

int main() {
    Body *bodies;
    float *out;
    cudaMallocManaged(&bodies, sizeof(Body) * kCount);
    cudaMallocManaged(&out, sizeof(float) * kCount);
    for (int i = 0; i < kCount; i++) {
        bodies[i].mass = i % 9;
        bodies[i].velocity = make_float3(i % 2, i % 3, i % 5);
    }
    energy<<<(kCount + 127) / 128, 128>>>(bodies, out);
    cudaDeviceSynchronize();
    double total = 0;
    for (int i = 0; i < kCount; i++) total += out[i] * (i % 4);
    printf("%.0f\n", total);
}
