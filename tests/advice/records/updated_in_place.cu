#include "../buffers.h"

const int N = 1500;

struct Vec {
    double x, y, z;
    __device__ void shift(double by) { x += by, y += by, z += by; }  // => array-of-structs
};

__global__ void move(Vec *v, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) v[i].shift(1.5);
}

int main() {
    double *v = random_buffer<double>(3 * N);
    move<<<(N + 63) / 64, 64>>>((Vec *)v, N);
    print_checksum(v, 3 * N);
}
