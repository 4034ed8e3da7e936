// A two-pass 8x8 transform in shared memory, with its basis in global memory.
#include <math.h>
#include <stdio.h>
#define B 8

__global__ void dct(float *dst, const float *src, const float (*basis)[B], int stride) {
    __shared__ float in[B * B], mid[B * B];
    const int tx = threadIdx.x, ty = threadIdx.y;
    const int at = (blockIdx.y * B + ty) * stride + blockIdx.x * B + tx;
    in[ty * B + tx] = src[at];
    __syncthreads();
    float sum = 0;
    for (int k = 0; k < B; k++) sum += basis[ty][k] * in[k * B + tx];
    mid[ty * B + tx] = sum;
    __syncthreads();
    sum = 0;
    for (int k = 0; k < B; k++) sum += mid[ty * B + k] * basis[tx][k];
    dst[at] = sum;
}

int main() {
    const int w = 40, h = 24;
    float *src, *dst, (*basis)[B];
    cudaMallocManaged(&src, w * h * sizeof(float));
    cudaMallocManaged(&dst, w * h * sizeof(float));
    cudaMallocManaged(&basis, B * B * sizeof(float));
    for (int u = 0; u < B; u++)
        for (int k = 0; k < B; k++) basis[u][k] = sqrt((u ? 2.0 : 1.0) / B) * cos((2 * k + 1) * u * M_PI / (2 * B));
    for (int i = 0; i < w * h; i++) src[i] = i % w + i / w;
    dct<<<dim3(w / B, h / B), dim3(B, B)>>>(dst, src, basis, w);
    cudaDeviceSynchronize();
    printf("%.2f %.2f\n", dst[0], dst[1]);
}
