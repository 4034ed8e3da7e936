#include "../buffers.h"

const int N = 2500;

__global__ void translate(float *xyz, float dx, float dy, float dz, int n) {
    int i = blockDim.x * blockIdx.x + threadIdx.x;
    if (i < n) {
        xyz[i * 3 + 0] += dx;  // => array-of-structs
        xyz[i * 3 + 1] += dy;  // => array-of-structs
        xyz[i * 3 + 2] += dz;  // => array-of-structs
    }
}

int main() {
    float *xyz = random_buffer<float>(3 * N);
    translate<<<(N + 255) / 256, 256>>>(xyz, 1, 2, 3, N);
    print_checksum(xyz, 3 * N);
}
