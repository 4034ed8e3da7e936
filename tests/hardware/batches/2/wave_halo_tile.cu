// A step of the wave equation, with a tile whose halo the edge threads load.
#include <cstdio>
#include <utility>
#define BX 16
#define BY 16

__global__ void wave(float* next, const float* now, const float* before, int nx, int ny, float c2) {
    __shared__ float s[BY + 2][BX + 2];
    int i = blockIdx.x * BX + threadIdx.x, j = blockIdx.y * BY + threadIdx.y;
    int si = threadIdx.x + 1, sj = threadIdx.y + 1, at = j * nx + i;
    s[sj][si] = now[at];
    if (threadIdx.x == 0) s[sj][0] = i > 0 ? now[at - 1] : 0.f;
    if (threadIdx.x == BX - 1) s[sj][BX + 1] = i < nx - 1 ? now[at + 1] : 0.f;
    if (threadIdx.y == 0) s[0][si] = j > 0 ? now[at - nx] : 0.f;
    if (threadIdx.y == BY - 1) s[BY + 1][si] = j < ny - 1 ? now[at + nx] : 0.f;
    __syncthreads();
    float laplacian = s[sj][si - 1] + s[sj][si + 1] + s[sj - 1][si] + s[sj + 1][si] - 4 * s[sj][si];
    next[at] = 2 * s[sj][si] - before[at] + c2 * laplacian;
}

int main() {
    const int nx = 64, ny = 48;
    float* u[3];
    for (auto& p : u) {
        cudaMalloc(&p, nx * ny * sizeof(float));
        cudaMemset(p, 0, nx * ny * sizeof(float));
    }
    float value = 16;
    cudaMemcpy(u[1] + 20 * nx + 31, &value, sizeof value, cudaMemcpyHostToDevice);
    for (int t = 0; t < 3; t++) wave<<<dim3(nx / BX, ny / BY), dim3(BX, BY)>>>(u[(t + 2) % 3], u[(t + 1) % 3], u[t % 3], nx, ny, 0.25f);
    cudaMemcpy(&value, u[1] + 20 * nx + 32, sizeof value, cudaMemcpyDeviceToHost);
    printf("%.3f\n", value);
}
