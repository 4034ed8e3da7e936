#include "../zeros.h"

const int N = 1 << 23;
struct Particle { float x, y, z, vx, vy, vz, mass, charge; };

__global__ void before(Particle *p, float *a) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    p[i].x += p[i].vx;
}

__global__ void after(Particle *p, float *a) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    a[i] += a[3 * N + i];
}

int main() {
    before<<<N / 256, 256>>>(zeros<Particle>(N), zeros<float>(8 * N));
    after<<<N / 256, 256>>>(zeros<Particle>(N), zeros<float>(8 * N));
    return cudaDeviceSynchronize();
}
