#include "../buffers.h"

const int B = 3, R = 40, C = 56;
#define IDX(b, i, j, ni, nj) (((b) * (ni) + (i)) * (nj) + (j))

__global__ void permute(const float *in, float *out) {
    int j = blockIdx.x * blockDim.x + threadIdx.x, i = blockIdx.y * blockDim.y + threadIdx.y, b = blockIdx.z;
    if (i < R && j < C) out[IDX(b, j, i, C, R)] = in[IDX(b, i, j, R, C)];  // => strided
}

int main() {
    float *in = random_buffer<float>(B * R * C);
    float *out = random_buffer<float>(B * R * C);
    permute<<<dim3(4, 3, B), dim3(16, 16)>>>(in, out);
    print_checksum(out, B * R * C);
}
