// An in-place radix-2 FFT of each block's signal in shared memory.
#include <cmath>
#include <cstdio>
#define N 128
#define LOG_N 7

__device__ float2 operator*(float2 a, float2 b) { return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x}; }

__global__ void fft(float2* signals, const float2* __restrict__ twiddles) {
    __shared__ float2 s[N];
    float2* x = signals + blockIdx.x * N;
    unsigned t = threadIdx.x;
    s[__brev(t) >> (32 - LOG_N)] = x[t];
    s[__brev(t + N / 2) >> (32 - LOG_N)] = x[t + N / 2];
    for (int half = 1; half < N; half <<= 1) {
        __syncthreads();
        int k = t & (half - 1), i = 2 * (t - k) + k;
        float2 even = s[i];
        float2 odd = s[i + half] * twiddles[k * (N / 2 / half)];
        s[i] = make_float2(even.x + odd.x, even.y + odd.y);
        s[i + half] = make_float2(even.x - odd.x, even.y - odd.y);
    }
    __syncthreads();
    x[t] = s[t];
    x[t + N / 2] = s[t + N / 2];
}

int main() {
    float2 *signals, *twiddles;
    cudaMallocManaged(&signals, 4 * N * sizeof(float2));
    cudaMallocManaged(&twiddles, N / 2 * sizeof(float2));
    for (int k = 0; k < N / 2; k++) twiddles[k] = make_float2(cos(2 * M_PI * k / N), -sin(2 * M_PI * k / N));
    for (int i = 0; i < 4 * N; i++) signals[i] = make_float2(1 + cos(2 * M_PI * 5 * i / N), 0);
    fft<<<4, N / 2>>>(signals, twiddles);
    cudaDeviceSynchronize();
    printf("%.2f %.2f\n", signals[0].x, signals[N + 5].x);
}
