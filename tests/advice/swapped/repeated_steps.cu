#include "../buffers.h"

const int NX = 80, NY = 48;

__global__ void step(const double *u, double *next, int nx, int ny) {
    int j = blockIdx.x * blockDim.x + threadIdx.x + 1;
    int i = blockIdx.y * blockDim.y + threadIdx.y + 1;
    if (i < nx - 1 && j < ny - 1)
        next[j * nx + i] = u[j * nx + i] + 0.125 * (u[(j - 1) * nx + i] + u[(j + 1) * nx + i]);  // => swapped-dimensions
}

int main() {
    double *u = random_buffer<double>(NX * NY);
    double *v = random_buffer<double>(NX * NY);
    const dim3 block{16, 16};
    const dim3 grid{(NY + 15) / 16, (NX + 15) / 16};
    for (int t = 0; t < 3; t++) {
    step<<<grid, block>>>(u, v, NX, NY);
    step<<<grid, block>>>(v, u, NX, NY);
    }
    print_checksum(u, NX * NY);
}
