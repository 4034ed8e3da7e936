#include "../buffers.h"

const int NX = 64, NY = 12, NZ = 32;

__global__ void damp(double *field, double factor) {
    int z = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    int x = blockIdx.z * blockDim.z + threadIdx.z;
    field[(z * NY + y) * NX + x] *= factor;  // => swapped-dimensions
}

int main() {
    double *field = random_buffer<double>(NX * NY * NZ);
    dim3 threads(8, 4, 8);
    dim3 blocks(NZ / 8, NY / 4, NX / 8);
    damp<<<blocks, threads>>>(field, 0.5);
    print_checksum(field, NX * NY * NZ);
}
