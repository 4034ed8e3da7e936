#include "../buffers.h"

const int N = 64, T = 32;

__global__ void transpose(const double *in, double *out) {
    __shared__ double tile[T * T];
    int tx = threadIdx.x, ty = threadIdx.y;
    tile[tx * T + ty] = in[(blockIdx.y * T + ty) * N + blockIdx.x * T + tx];  // => bank-conflict
    __syncthreads();
    out[(blockIdx.x * T + ty) * N + blockIdx.y * T + tx] = tile[ty * T + tx];
}

int main() {
    double *in = random_buffer<double>(N * N);
    double *out = random_buffer<double>(N * N);
    transpose<<<dim3(2, 2), dim3(T, T)>>>(in, out);
    print_checksum(out, N * N);
}
