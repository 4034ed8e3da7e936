#include "../buffers.h"

const int R = 64, C = 192;

struct Matrix {
    int width, height;
    float *elements;
    __device__ float &operator()(int r, int c) const { return elements[r * width + c]; }
};

__global__ void hadamard(Matrix a, Matrix b) {
    int r = blockIdx.x * blockDim.x + threadIdx.x, c = blockIdx.y * blockDim.y + threadIdx.y;
    if (r < a.height && c < a.width) a(r, c) *= b(r, c);  // => swapped-dimensions
}

void launch(Matrix a, Matrix b) {
    dim3 threads = dim3(32, 16);
    dim3 blocks = dim3((a.height + 31) / 32, (a.width + 15) / 16);
    hadamard<<<blocks, threads>>>(a, b);
}

int main() {
    float *a = random_buffer<float>(R * C);
    float *b = random_buffer<float>(R * C);
    launch({C, R, a}, {C, R, b});
    print_checksum(a, R * C);
}
