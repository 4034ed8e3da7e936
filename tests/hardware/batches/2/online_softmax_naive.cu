// Softmax with a running maximum, one thread to a row, then the same normalised in place.
#include <math.h>
#include <stdio.h>

__global__ void softmaxOnline(float* out, const float* inp, int N, int C) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= N) return;
    const float* row = inp + i * C;
    float top = -INFINITY, sum = 0.0f;
    for (int j = 0; j < C; j++) {
        float previous = top;
        if (row[j] > top) {
            top = row[j];
            sum = sum * expf(previous - top) + 1.0f;
        } else {
            sum += expf(row[j] - top);
        }
    }
    for (int j = 0; j < C; j++) out[i * C + j] = expf(row[j] - top) / sum;
}

__global__ void normalise(float* x, int C) {
    float* row = x + blockIdx.x * C;
    float sum = 0.0f;
    for (int j = threadIdx.x; j < C; j += 32) {
        row[j] = sqrtf(row[j]);
        sum += row[j];
    }
    for (int m = 16; m; m >>= 1) sum += __shfl_xor_sync(0xFFFFFFFF, sum, m);
    for (int j = threadIdx.x; j < C; j += 32) row[j] /= sum;
}

int main() {
    int N = 40, C = 75;
    float *inp, *out;
    cudaMallocManaged(&inp, N * C * sizeof(float));
    cudaMallocManaged(&out, N * C * sizeof(float));
    for (int i = 0; i < N * C; i++) inp[i] = (i * 29 % 83) / 20.0f;
    softmaxOnline<<<2, 32>>>(out, inp, N, C);
    normalise<<<N, 32>>>(out, C);
    cudaDeviceSynchronize();
    printf("%.6f %.6f\n", out[2], out[N * C - 1]);
}
