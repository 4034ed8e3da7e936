#include "../buffers.h"

const int N = 2048;

struct Complex {
    double re, im;
    __device__ Complex operator+(const Complex &o) const { return {re + o.re, im + o.im}; }  // => array-of-structs
};

__global__ void add(const Complex *a, const Complex *b, Complex *c) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    c[i] = a[i] + b[i];
}

int main() {
    double *a = random_buffer<double>(2 * N);
    double *b = random_buffer<double>(2 * N);
    double *c = random_buffer<double>(2 * N);
    add<<<N / 256, 256>>>((Complex *)a, (Complex *)b, (Complex *)c);
    print_checksum(c, 2 * N);
}
