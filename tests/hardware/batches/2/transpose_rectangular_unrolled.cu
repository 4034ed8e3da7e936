// Transposition of an oblong matrix: by rows with four copies each, and through an oblong tile.
#include <stdio.h>
#define BDIMX 32
#define BDIMY 8
#define IPAD 2

__global__ void transposeUnroll4(float *out, float *in, const int nx, const int ny) {
    unsigned int ix = blockDim.x * blockIdx.x * 4 + threadIdx.x;
    unsigned int iy = blockDim.y * blockIdx.y + threadIdx.y;
    unsigned int ti = iy * nx + ix, to = ix * ny + iy;
    if (ix + 3 * blockDim.x < nx && iy < ny) {
        out[to] = in[ti];
        out[to + ny * blockDim.x] = in[ti + blockDim.x];
        out[to + ny * 2 * blockDim.x] = in[ti + 2 * blockDim.x];
        out[to + ny * 3 * blockDim.x] = in[ti + 3 * blockDim.x];
    }
}

__global__ void transposeSmem(float *out, float *in, int nx, int ny) {
    __shared__ float tile[BDIMY][BDIMX + IPAD];
    unsigned int ix = blockDim.x * blockIdx.x + threadIdx.x;
    unsigned int iy = blockDim.y * blockIdx.y + threadIdx.y;
    unsigned int bidx = threadIdx.y * blockDim.x + threadIdx.x;
    unsigned int irow = bidx / blockDim.y, icol = bidx % blockDim.y;
    tile[threadIdx.y][threadIdx.x] = in[iy * nx + ix];
    __syncthreads();
    out[(blockDim.x * blockIdx.x + irow) * ny + blockDim.y * blockIdx.y + icol] = tile[icol][irow];
}

int main() {
    const int nx = 128, ny = 32;
    float *a, *b;
    cudaMallocManaged(&a, nx * ny * sizeof(float));
    cudaMallocManaged(&b, nx * ny * sizeof(float));
    for (int i = 0; i < nx * ny; i++) a[i] = i;
    dim3 block(BDIMX, BDIMY);
    transposeUnroll4<<<dim3(nx / BDIMX / 4, ny / BDIMY), block>>>(b, a, nx, ny);
    transposeSmem<<<dim3(ny / BDIMX, nx / BDIMY), block>>>(a, b, ny, nx);
    cudaDeviceSynchronize();
    bool match = true;
    for (int i = 0; i < nx * ny; i++) match &= a[i] == i;
    puts(match ? "Arrays match." : "Arrays do not match!");
}
