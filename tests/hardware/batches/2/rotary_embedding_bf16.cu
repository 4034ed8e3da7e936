// Rotates neighbouring pairs of bfloat16 values by angles from a table.
#include <cuda_bf16.h>
#include <cmath>
#include <cstdio>
using bf16 = __nv_bfloat16;

__global__ void rope(bf16* x, const float* cosines, const float* sines, const long long* positions, int heads, int dim) {
    const int token = blockIdx.x, head = threadIdx.y, i = threadIdx.x;
    bf16* v = x + (token * heads + head) * dim;
    const float c = cosines[positions[token] * (dim / 2) + i];
    const float s = sines[positions[token] * (dim / 2) + i];
    const float even = __bfloat162float(v[2 * i]);
    const float odd = __bfloat162float(v[2 * i + 1]);
    v[2 * i] = __float2bfloat16(even * c - odd * s);
    v[2 * i + 1] = __float2bfloat16(even * s + odd * c);
}

int main() {
    const int tokens = 12, heads = 6, dim = 48, longest = 40;
    bf16* x;
    float *cosines, *sines;
    long long* positions;
    cudaMallocManaged(&x, tokens * heads * dim * sizeof(bf16));
    cudaMallocManaged(&cosines, longest * dim / 2 * sizeof(float));
    cudaMallocManaged(&sines, longest * dim / 2 * sizeof(float));
    cudaMallocManaged(&positions, tokens * sizeof(long long));
    for (int i = 0; i < tokens * heads * dim; i++) x[i] = __float2bfloat16(1 + i % 4);
    for (int i = 0; i < longest * dim / 2; i++) {
        double angle = (i / (dim / 2)) * std::pow(100.0, -2.0 * (i % (dim / 2)) / dim);
        cosines[i] = std::cos(angle);
        sines[i] = std::sin(angle);
    }
    for (int t = 0; t < tokens; t++) positions[t] = 3 * t + 1;
    rope<<<tokens, dim3(dim / 2, heads)>>>(x, cosines, sines, positions, heads, dim);
    cudaDeviceSynchronize();
    float energy = 0;
    for (int i = 0; i < tokens * heads * dim; i++) energy += __bfloat162float(x[i]) * __bfloat162float(x[i]);
    printf("%.1f\n", energy);
}
