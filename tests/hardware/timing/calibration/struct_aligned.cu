#include "../zeros.h"

const int N = 1 << 23;
struct Quad { float a, b, c, d; };
struct __align__(16) Aligned { float a, b, c, d; };

__global__ void before(const Quad *p, Quad *q) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    q[i] = p[i];
}

__global__ void after(const Quad *p, Quad *q) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    ((Aligned *)q)[i] = ((const Aligned *)p)[i];
}

int main() {
    before<<<N / 256, 256>>>(zeros<Quad>(N), zeros<Quad>(N));
    after<<<N / 256, 256>>>(zeros<Quad>(N), zeros<Quad>(N));
    return cudaDeviceSynchronize();
}
