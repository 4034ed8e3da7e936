#include "../buffers.h"

const int N = 4096;

__global__ void reduce(const int *in, int *out) {
    extern __shared__ int sdata[];
    unsigned tid = threadIdx.x;
    sdata[tid] = in[blockIdx.x * blockDim.x + tid];
    __syncthreads();
    for (unsigned s = 1; s < blockDim.x; s *= 2) {
        int index = 2 * s * tid;
        if (index < blockDim.x) sdata[index] += sdata[index + s];  // => bank-conflict
        __syncthreads();
    }
    if (tid == 0) out[blockIdx.x] = sdata[0];
}

int main() {
    int *in = random_buffer<int>(N);
    int *out = random_buffer<int>(N / 512);
    reduce<<<N / 512, 512, 512 * sizeof(int)>>>(in, out);
    print_checksum(out, N / 512);
}
