#include "../buffers.h"

template <int BS>
__global__ void aat(const float *a, float *c, int m) {
    __shared__ float aTile[BS][BS], transposedTile[BS][BS];
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    float sum = 0.0f;
    aTile[threadIdx.y][threadIdx.x] = a[row * BS + threadIdx.x];
    transposedTile[threadIdx.x][threadIdx.y] = a[(blockIdx.x * blockDim.x + threadIdx.y) * BS + threadIdx.x];  // => bank-conflict
    __syncthreads();
    for (int i = 0; i < BS; i++) sum += aTile[threadIdx.y][i] * transposedTile[i][threadIdx.x];
    c[row * m + col] = sum;
}

int main() {
    float *a = random_buffer<float>(64 * 32);
    float *c = random_buffer<float>(64 * 64);
    aat<32><<<dim3(2, 2), dim3(32, 32)>>>(a, c, 64);
    print_checksum(c, 64 * 64);
}
