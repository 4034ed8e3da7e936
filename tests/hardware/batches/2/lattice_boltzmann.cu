// Streaming and collision on a D2Q9 lattice, with each direction in a plane of its own.
#include <cstdio>
const int NX = 40, NY = 12, Q = 9;
__constant__ int cx[Q] = {0, 1, 0, -1, 0, 1, -1, -1, 1};
__constant__ int cy[Q] = {0, 0, 1, 0, -1, 1, 1, -1, -1};
__constant__ float weight[Q] = {4.f / 9, 1.f / 9, 1.f / 9, 1.f / 9, 1.f / 9, 1.f / 36, 1.f / 36, 1.f / 36, 1.f / 36};

__device__ __forceinline__ size_t field(int x, int y, int d) { return NX * (NY * d + y) + x; }

__global__ void streamCollide(const float* f0, float* f1, const bool* solid, float omega) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y;
    if (x >= NX) return;
    float f[Q], rho = 0;
    for (int d = 0; d < Q; d++) {
        f[d] = f0[field((NX + x - cx[d]) % NX, (NY + y - cy[d]) % NY, d)];
        rho += f[d];
    }
    for (int d = 0; d < Q; d++) {
        f1[field(x, y, d)] = solid[y * NX + x] ? f[d] : f[d] + omega * (weight[d] * rho - f[d]);
    }
}

int main() {
    float *f0, *f1;
    bool* solid;
    cudaMallocManaged(&f0, NX * NY * Q * sizeof(float));
    cudaMallocManaged(&f1, NX * NY * Q * sizeof(float));
    cudaMallocManaged(&solid, NX * NY);
    for (int i = 0; i < NX * NY * Q; i++) f0[i] = 1 + i % 7;
    for (int i = 0; i < NX * NY; i++) solid[i] = i % 13 == 0;
    streamCollide<<<dim3(2, NY), 32>>>(f0, f1, solid, 0.8f);
    cudaDeviceSynchronize();
    printf("%.4f %.4f\n", f1[100], f1[3000]);
}
