#include "../buffers.h"

const int N = 96;

template <class T>
__global__ void symmetrise(const T *__restrict__ a, T *__restrict__ s, int n) {
    int col, row;
    col = blockIdx.x * 32 + threadIdx.x;
    row = blockIdx.y * 32 + threadIdx.y;
    if (row < n && col < n) {
        T upper = a[row * n + col];
        T lower = a[col * n + row];  // => strided
        s[row * n + col] = (upper + lower) / 2;
    }
}

int main() {
    double *a = random_buffer<double>(N * N);
    double *s = random_buffer<double>(N * N);
    symmetrise<<<dim3(3, 3), dim3(32, 32)>>>(a, s, N);
    print_checksum(s, N * N);
}
