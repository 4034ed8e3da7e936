#include "../buffers.h"

const int R = 256, C = 128;

template <typename T>
__global__ void scale(T *m, T s, int rows, int cols) {
    for (int r = blockIdx.x * blockDim.x + threadIdx.x; r < rows; r += gridDim.x * blockDim.x)
        for (int c = blockIdx.y * blockDim.y + threadIdx.y; c < cols; c += gridDim.y * blockDim.y)
            m[r * cols + c] *= s;  // => swapped-dimensions
}

int main() {
    float *m = random_buffer<float>(R * C);
    scale<float><<<dim3(2, 8), dim3(64, 2)>>>(m, 2.0f, R, C);
    print_checksum(m, R * C);
}
