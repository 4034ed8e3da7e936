#include "../buffers.h"

const int N = 512, WINDOW = 8;

__global__ void medians(const int *in, int *out) {
    __shared__ int scratch[64 * WINDOW];
    int *mine = scratch + threadIdx.x * WINDOW;
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    for (int k = 0; k < WINDOW; k++) mine[k] = in[k * N + i];
    for (int a = 0; a < WINDOW; a++)
        for (int b = a + 1; b < WINDOW; b++) {
            int low = min(mine[a], mine[b]), high = max(mine[a], mine[b]);  // => bank-conflict
            mine[a] = low, mine[b] = high;  // => bank-conflict
            __syncwarp();
        }
    out[i] = mine[WINDOW / 2];
}

int main() {
    int *in = random_buffer<int>(N * WINDOW);
    int *out = random_buffer<int>(N);
    medians<<<N / 64, 64>>>(in, out);
    print_checksum(out, N);
}
