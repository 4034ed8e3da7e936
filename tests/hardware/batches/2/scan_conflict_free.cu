// A work-efficient exclusive scan whose indices are padded against bank conflicts.
#include <stdio.h>
#define LOG_NUM_BANKS 5
#define PAD(n) ((n) + ((n) >> LOG_NUM_BANKS))

__global__ void prescan(int *output, const int *input, int n) {
    extern __shared__ int temp[];
    int thid = threadIdx.x, base = blockIdx.x * n, offset = 1;
    temp[PAD(thid)] = input[base + thid];
    temp[PAD(thid + n / 2)] = input[base + thid + n / 2];
    for (int d = n >> 1; d > 0; d >>= 1) {
        __syncthreads();
        if (thid < d) {
            int ai = offset * (2 * thid + 1) - 1, bi = offset * (2 * thid + 2) - 1;
            temp[PAD(bi)] += temp[PAD(ai)];
        }
        offset *= 2;
    }
    if (thid == 0) temp[PAD(n - 1)] = 0;
    for (int d = 1; d < n; d *= 2) {
        offset >>= 1;
        __syncthreads();
        if (thid < d) {
            int ai = PAD(offset * (2 * thid + 1) - 1), bi = PAD(offset * (2 * thid + 2) - 1);
            int t = temp[ai];
            temp[ai] = temp[bi];
            temp[bi] += t;
        }
    }
    __syncthreads();
    output[base + thid] = temp[PAD(thid)];
    output[base + thid + n / 2] = temp[PAD(thid + n / 2)];
}

int main() {
    const int n = 512;
    int *in, *out;
    cudaMallocManaged(&in, 2 * n * sizeof(int));
    cudaMallocManaged(&out, 2 * n * sizeof(int));
    for (int i = 0; i < 2 * n; i++) in[i] = i % 10;
    prescan<<<2, n / 2, PAD(n) * sizeof(int)>>>(out, in, n);
    cudaDeviceSynchronize();
    printf("%d %d\n", out[n - 1], out[2 * n - 1]);
}
