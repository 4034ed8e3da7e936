#include "../zeros.h"

const int N = 1 << 23;
struct Particle { float x, y, z, vx, vy, vz, mass, charge; };

__global__ void before(Particle *p, float *a) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    a[i] = p[i].mass * (p[i].vx * p[i].vx + p[i].vy * p[i].vy + p[i].vz * p[i].vz);
}

__global__ void after(Particle *p, float *a) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float vx = a[3 * N + i], vy = a[4 * N + i], vz = a[5 * N + i];
    a[i] = a[6 * N + i] * (vx * vx + vy * vy + vz * vz);
}

int main() {
    before<<<N / 256, 256>>>(zeros<Particle>(N), zeros<float>(8 * N));
    after<<<N / 256, 256>>>(zeros<Particle>(N), zeros<float>(8 * N));
    return cudaDeviceSynchronize();
}
