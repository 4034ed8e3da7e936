#include "../zeros.h"

const int N = 1 << 23;

__global__ void before(double3 *p, double *a) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    double3 v = p[i];
    v.x += 1, v.y += 1, v.z += 1;
    p[i] = v;
}

__global__ void after(double3 *p, double *a) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    a[i] += 1;
}

int main() {
    before<<<N / 256, 256>>>(zeros<double3>(N), zeros<double>(3 * N));
    after<<<3 * N / 256, 256>>>(zeros<double3>(N), zeros<double>(3 * N));
    return cudaDeviceSynchronize();
}
