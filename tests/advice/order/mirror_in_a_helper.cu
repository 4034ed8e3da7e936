// gpu: g80
#include "../buffers.h"

const int N = 2048;

__device__ int mirror(int i, int n) { return n - 1 - i; }

__global__ void palindrome(const int *v, int *same, int n) {
    int i = threadIdx.x + blockIdx.x * blockDim.x;
    if (i < n) {
        same[i] = v[i] == v[mirror(i, n)];  // => lane-order
    }
}

int main() {
    int *v = random_buffer<int>(N, 3);
    int *same = random_buffer<int>(N);
    palindrome<<<N / 64, 64>>>(v, same, N);
    print_checksum(same, N);
}
