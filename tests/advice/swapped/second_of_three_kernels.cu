#include "../buffers.h"

const int ROWS = 48, COLS = 80;

__global__ void init(float *m, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) m[i] += 1;
}

__global__ void outer(const float *u, const float *v, float *m) {
    unsigned r = threadIdx.x + blockDim.x * blockIdx.x, c = threadIdx.y + blockDim.y * blockIdx.y;
    if (r < ROWS && c < COLS) m[c + COLS * r] -= u[r] * v[c];  // => swapped-dimensions
}

int main() {
    float *u = random_buffer<float>(ROWS);
    float *v = random_buffer<float>(COLS);
    float *m = random_buffer<float>(ROWS * COLS);
    init<<<(ROWS * COLS + 255) / 256, 256>>>(m, ROWS * COLS);
    const int bx = 32, by = 8;
    outer<<<dim3((ROWS + bx - 1) / bx, (COLS + by - 1) / by), dim3(bx, by)>>>(u, v, m);
    init<<<(ROWS * COLS + 255) / 256, 256>>>(m, ROWS * COLS);
    print_checksum(m, ROWS * COLS);
}
