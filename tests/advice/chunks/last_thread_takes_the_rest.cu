#include "../buffers.h"

const int N = 10007;

__global__ void triad(float *a, const float *b, const float *c, size_t n) {
    size_t id = blockIdx.x * blockDim.x + threadIdx.x;
    size_t workers = gridDim.x * blockDim.x;
    size_t share = n / workers;
    size_t begin = id * share;
    size_t end = id == workers - 1 ? n : begin + share;
    for (size_t i = begin; i != end; ++i) a[i] = b[i] + 3 * c[i];  // => chunk-per-thread
}

int main() {
    float *a = random_buffer<float>(N);
    float *b = random_buffer<float>(N);
    float *c = random_buffer<float>(N);
    triad<<<2, 192>>>(a, b, c, N);
    print_checksum(a, N);
}
