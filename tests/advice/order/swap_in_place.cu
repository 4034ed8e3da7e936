// gpu: g80
#include "../buffers.h"

const int N = 2048;

__global__ void reverse_in_place(float *v, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n / 2) {
        int j = n - i - 1;
        float left = v[i];
        v[i] = v[j];  // => lane-order
        v[j] = left;  // => lane-order
    }
}

int main() {
    float *v = random_buffer<float>(N);
    reverse_in_place<<<N / 2 / 64, 64>>>(v, N);
    print_checksum(v, N);
}
