// Quantises rows to bytes, then multiplies them by a vector four at a time.
#include <cstdint>
#include <cstdio>

__global__ void quantize(const float* __restrict__ w, int8_t* __restrict__ q, int count, float scale) {
    int i = (blockIdx.x * blockDim.x + threadIdx.x) * 4;
    if (i >= count) return;
#pragma unroll
    for (int k = 0; k < 4; ++k) q[i + k] = static_cast<int8_t>(max(-127, min(127, __float2int_rn(w[i + k] * scale))));
}

__global__ void gemv(const int8_t* q, const int8_t* x, int32_t* y, int cols) {
    const int row = blockIdx.x * blockDim.y + threadIdx.y;
    const char4* w = reinterpret_cast<const char4*>(q + row * cols);
    int sum = 0;
    for (int c = threadIdx.x; c < cols / 4; c += blockDim.x) {
        char4 a = w[c];
        sum += a.x * x[4 * c] + a.y * x[4 * c + 1] + a.z * x[4 * c + 2] + a.w * x[4 * c + 3];
    }
    for (int d = 8; d > 0; d >>= 1) sum += __shfl_down_sync(0xffffffff, sum, d, 16);
    if (threadIdx.x == 0) y[row] = sum;
}

int main() {
    const int rows = 24, cols = 200;
    float* w;
    int8_t* q;
    int32_t* y;
    cudaMallocManaged(&w, rows * cols * sizeof(float));
    cudaMallocManaged(&q, rows * cols);
    cudaMallocManaged(&y, rows * sizeof(int32_t));
    for (int i = 0; i < rows * cols; ++i) w[i] = (i * 13 % 41 - 20) / 16.0f;
    quantize<<<(rows * cols / 4 + 127) / 128, 128>>>(w, q, rows * cols, 64.0f);
    gemv<<<rows / 4, dim3(16, 4)>>>(q, q, y, cols);
    cudaDeviceSynchronize();
    printf("%d %d\n", y[0], y[rows - 1]);
}
