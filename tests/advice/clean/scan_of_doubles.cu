#include "../buffers.h"

const int N = 1024;

__global__ void scan(double *v) {
    __shared__ double s[2][256];
    int t = threadIdx.x, side = 0;
    s[0][t] = v[blockIdx.x * 256 + t];
    __syncthreads();
    for (int d = 1; d < 256; d *= 2, side ^= 1) {
        s[side ^ 1][t] = t >= d ? s[side][t] + s[side][t - d] : s[side][t];
        __syncthreads();
    }
    v[blockIdx.x * 256 + t] = s[side][t];
}

int main() {
    double *v = random_buffer<double>(N);
    scan<<<N / 256, 256>>>(v);
    print_checksum(v, N);
}
