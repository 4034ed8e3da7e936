// A seven-point stencil in which each thread marches along z, keeping three planes in registers.
#include <cstdio>
#include <vector>
#define IDX(i, j, k) ((i) + nx * ((j) + ny * (k)))

__global__ void heat(const double* __restrict__ u, double* __restrict__ v, int nx, int ny, int nz, double r) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x + 1;
    const int j = blockIdx.y * blockDim.y + threadIdx.y + 1;
    if (i >= nx - 1 || j >= ny - 1) return;
    double below = u[IDX(i, j, 0)];
    double here = u[IDX(i, j, 1)];
    for (int k = 1; k < nz - 1; k++) {
        double above = u[IDX(i, j, k + 1)];
        double around = u[IDX(i - 1, j, k)] + u[IDX(i + 1, j, k)] +
                        u[IDX(i, j - 1, k)] + u[IDX(i, j + 1, k)];
        v[IDX(i, j, k)] = here + r * (around + above + below - 6.0 * here);
        below = here;
        here = above;
    }
}

int main() {
    int nx = 40, ny = 18, nz = 13;
    std::vector<double> u(nx * ny * nz, 1.0);
    u[IDX(20, 9, 6)] = 100.0;
    size_t bytes = u.size() * sizeof(double);
    double *d_u, *d_v;
    cudaMalloc(&d_u, bytes);
    cudaMalloc(&d_v, bytes);
    cudaMemcpy(d_u, u.data(), bytes, cudaMemcpyHostToDevice);
    cudaMemcpy(d_v, d_u, bytes, cudaMemcpyDeviceToDevice);
    heat<<<dim3(2, 4), dim3(32, 4)>>>(d_u, d_v, nx, ny, nz, 0.1);
    heat<<<dim3(2, 4), dim3(32, 4)>>>(d_v, d_u, nx, ny, nz, 0.1);
    cudaMemcpy(u.data(), d_u, bytes, cudaMemcpyDeviceToHost);
    printf("centre %.4f, beside it %.4f\n", u[IDX(20, 9, 6)], u[IDX(21, 9, 6)]);
}
