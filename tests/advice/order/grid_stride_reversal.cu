// gpu: g80
#include "../buffers.h"

const int N = 4096;

template <typename T>
__global__ void reverse(T *out, const T *in, int n) {
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x)
        out[n - 1 - i] = in[i];  // => lane-order
}

int main() {
    int *in = random_buffer<int>(N);
    int *out = random_buffer<int>(N);
    reverse<<<4, 128>>>(out, in, N);
    print_checksum(out, N);
}
