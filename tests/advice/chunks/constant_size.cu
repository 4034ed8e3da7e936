#include "../buffers.h"

const int N = 16384, PER_THREAD = 8;

__global__ void saxpy(float a, const float *x, float *y) {
    int tid = blockIdx.x * blockDim.x + threadIdx.x;
    for (int k = 0; k < PER_THREAD; k++) {
        int i = tid * PER_THREAD + k;
        y[i] = a * x[i] + y[i];  // => chunk-per-thread
    }
}

int main() {
    float *x = random_buffer<float>(N);
    float *y = random_buffer<float>(N);
    saxpy<<<N / PER_THREAD / 128, 128>>>(2.0f, x, y);
    print_checksum(y, N);
}
