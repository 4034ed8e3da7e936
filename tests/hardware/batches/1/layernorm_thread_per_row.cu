// Layer normalisation ported straight from the CPU: one thread to a token.
#include <stdio.h>
#include <stdlib.h>
#include <math.h>

__global__ void layernorm_forward(float* out, float* mean, float* rstd, const float* inp, const float* weight,
                                  const float* bias, int N, int C) {
    int idx = blockIdx.x * blockDim.x + threadIdx.x;
    if (idx < N) {
        const float* x = inp + idx * C;
        float m = 0.0f;
        for (int i = 0; i < C; i++) m += x[i];
        m = m / C;
        float v = 0.0f;
        for (int i = 0; i < C; i++) v += (x[i] - m) * (x[i] - m);
        float s = 1.0f / sqrtf(v / C + 1e-5f);
        float* out_idx = out + idx * C;
        for (int i = 0; i < C; i++) out_idx[i] = s * (x[i] - m) * weight[i] + bias[i];
        mean[idx] = m;
        rstd[idx] = s;
    }
}

float* random_on_device(size_t n) {
    float *host = (float*)malloc(n * sizeof(float)), *device;
    for (size_t i = 0; i < n; i++) host[i] = (float)rand() / RAND_MAX;
    cudaMalloc(&device, n * sizeof(float));
    cudaMemcpy(device, host, n * sizeof(float), cudaMemcpyHostToDevice);
    free(host);
    return device;
}

int main(int argc, char **argv) {
    srand(0);
    int B = 2, T = 50, C = 54;
    float *inp = random_on_device(B * T * C);
    float *weight = random_on_device(C);
    float *bias = random_on_device(C);
    float *out = random_on_device(B * T * C);
    float *stats = random_on_device(2 * B * T);
    layernorm_forward<<<(B * T + 31) / 32, 32>>>(out, stats, stats + B * T, inp, weight, bias, B * T, C);
    float first[2];
    cudaMemcpy(first, stats + B * T - 1, sizeof(first), cudaMemcpyDeviceToHost);
    printf("last mean %f, first rstd %f\n", first[0], first[1]);
}
