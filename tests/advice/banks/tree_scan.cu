#include "../buffers.h"

const int N = 512;

__global__ void prescan(int *g_odata, const int *g_idata, int n) {
    __shared__ int temp[N];
    int thid = threadIdx.x, offset = 1;
    temp[thid] = g_idata[thid];
    temp[thid + n / 2] = g_idata[thid + n / 2];
    for (int d = n >> 1; d > 0; d >>= 1) {
        __syncthreads();
        if (thid < d) {
            int ai = offset * (2 * thid + 1) - 1;
            int bi = offset * (2 * thid + 2) - 1;
            temp[bi] += temp[ai];  // => bank-conflict
        }
        offset *= 2;
    }
    __syncthreads();
    g_odata[thid] = temp[thid];
    g_odata[thid + n / 2] = temp[thid + n / 2];
}

int main() {
    int *in = random_buffer<int>(N);
    int *out = random_buffer<int>(N);
    prescan<<<1, N / 2>>>(out, in, N);
    print_checksum(out, N);
}
