#include "../buffers.h"

const int TOKENS = 130, HIDDEN = 96;

__global__ void layer_norm(float *out, const float *inp, const float *weight, int N, int C) {
    int idx = blockIdx.x * blockDim.x + threadIdx.x;
    if (idx < N) {
        const float *x = inp + idx * C;
        float m = 0.0f;
        for (int i = 0; i < C; i++) {
            m += x[i];  // => strided
        }
        m = m / C;
        float *out_idx = out + idx * C;
        for (int i = 0; i < C; i++) {
            float n = x[i] - m;  // => strided
            out_idx[i] = n * weight[i];  // => strided
        }
    }
}

int main() {
    float *out = random_buffer<float>(TOKENS * HIDDEN);
    float *inp = random_buffer<float>(TOKENS * HIDDEN);
    float *weight = random_buffer<float>(HIDDEN);
    layer_norm<<<(TOKENS + 127) / 128, 128>>>(out, inp, weight, TOKENS, HIDDEN);
    print_checksum(out, TOKENS * HIDDEN);
}
