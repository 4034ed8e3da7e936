#include "../buffers.h"

const int N = 1024;

__global__ void haar(float *v) {
    __shared__ float s[512];
    int t = threadIdx.x;
    s[t] = v[blockIdx.x * 512 + t];
    s[t + 256] = v[blockIdx.x * 512 + t + 256];
    __syncthreads();
    float even = s[2 * t];  // => bank-conflict
    __syncthreads();
    float odd = s[(2 * t + 3) % 512];  // => bank-conflict
    v[blockIdx.x * 512 + t] = even + odd;
    v[blockIdx.x * 512 + t + 256] = even - odd;
}

int main() {
    float *v = random_buffer<float>(N);
    haar<<<2, 256>>>(v);
    print_checksum(v, N);
}
