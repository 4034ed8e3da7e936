// gpu: g80
#include "../buffers.h"

const int N = 2048;

__global__ void reverse(const int *in, int *out) {
    __shared__ int tile[128];
    int t = threadIdx.x;
    tile[t] = in[(blockIdx.x + 1) * blockDim.x - 1 - t];  // => lane-order
    __syncthreads();
    out[(gridDim.x - 1 - blockIdx.x) * blockDim.x + t] = tile[t];
}

int main() {
    int *in = random_buffer<int>(N);
    int *out = random_buffer<int>(N);
    reverse<<<N / 128, 128>>>(in, out);
    print_checksum(out, N);
}
