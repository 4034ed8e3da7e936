#include "../buffers.h"

const int N = 1024;

struct Mat3 {
    float m[3][3];
};

__global__ void totals(const Mat3 *ms, float *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float sum = 0;
    for (int r = 0; r < 3; r++)
        for (int c = 0; c < 3; c++) sum += ms[i].m[r][c];  // => array-of-structs
    out[i] = sum;
}

int main() {
    float *ms = random_buffer<float>(9 * N);
    float *out = random_buffer<float>(N);
    totals<<<N / 128, 128>>>((Mat3 *)ms, out);
    print_checksum(out, N);
}
