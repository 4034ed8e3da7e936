// Batch normalisation with one block to a channel.
#include <cstdio>
#include <vector>

__inline__ __device__ float warpReduceSum(float val) {
    for (int offset = warpSize / 2; offset > 0; offset /= 2) val += __shfl_down_sync(0xffffffff, val, offset);
    return val;
}

__global__ void batchNorm(const float* x, float* y, const float* gamma, const float* beta, int N, int C, int HW) {
    __shared__ float sums[32], squares[32];
    __shared__ float mean, invStd;
    const int c = blockIdx.x;
    float s = 0, q = 0;
    for (int n = 0; n < N; n++)
        for (int i = threadIdx.x; i < HW; i += blockDim.x) {
            s += x[(n * C + c) * HW + i];
            q += x[(n * C + c) * HW + i] * x[(n * C + c) * HW + i];
        }
    s = warpReduceSum(s);
    q = warpReduceSum(q);
    if (threadIdx.x % 32 == 0) { sums[threadIdx.x / 32] = s; squares[threadIdx.x / 32] = q; }
    __syncthreads();
    if (threadIdx.x == 0) {
        for (int w = 1; w < blockDim.x / 32; w++) { s += sums[w]; q += squares[w]; }
        mean = s / (N * HW);
        invStd = rsqrtf(q / (N * HW) - mean * mean + 1e-5f);
    }
    __syncthreads();
    for (int k = threadIdx.x; k < N * HW; k += blockDim.x) {
        int at = (k / HW * C + c) * HW + k % HW;
        y[at] = gamma[c] * (x[at] - mean) * invStd + beta[c];
    }
}

int main() {
    const int N = 3, C = 4, HW = 196, total = N * C * HW;
    std::vector<float> h(total);
    for (int i = 0; i < total; i++) h[i] = 1 + i % 23;
    float *x, *y;
    cudaMalloc(&x, total * sizeof(float));
    cudaMalloc(&y, total * sizeof(float));
    cudaMemcpy(x, h.data(), total * sizeof(float), cudaMemcpyHostToDevice);
    batchNorm<<<C, 128>>>(x, y, x, x + C, N, C, HW);
    cudaMemcpy(h.data(), y, total * sizeof(float), cudaMemcpyDeviceToHost);
    printf("%.3f %.3f\n", h.at(20), h.at(total - 1));
}
