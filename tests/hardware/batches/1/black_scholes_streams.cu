// Option prices through output references, in chunks on two streams.
#include <cstdio>
#include <cstdlib>

__device__ inline float cnd(float d) { return 0.5f * erfcf(-d * 0.70710678f); }

__device__ inline void price(float& call, float& put, float S, float X, float T, float R, float V) {
    float d1 = (logf(S / X) + (R + 0.5f * V * V) * T) / (V * sqrtf(T)), d2 = d1 - V * sqrtf(T);
    call = S * cnd(d1) - X * expf(-R * T) * cnd(d2);
    put = call - S + X * expf(-R * T);
}

__global__ void __launch_bounds__(128) options(float* call, float* put, const float* S, const float* X, const float* T, int n) {
    const int i = blockDim.x * blockIdx.x + threadIdx.x;
    if (i < n) price(call[i], put[i], S[i], X[i], T[i], 0.02f, 0.3f);
}

int main() {
    const int n = 1500, chunk = n / 2;
    float *host, *d;
    cudaHostAlloc(&host, 5 * n * sizeof(float), cudaHostAllocDefault);
    cudaMalloc(&d, 5 * n * sizeof(float));
    for (int i = 0; i < 5 * n; i++) host[i] = 5 + rand() % 20;
    cudaMemcpy(d, host, 5 * n * sizeof(float), cudaMemcpyHostToDevice);
    cudaStream_t streams[2];
    for (int s = 0; s < 2; s++) {
        cudaStreamCreate(&streams[s]);
        float* p = d + s * chunk;
        options<<<(chunk + 127) / 128, 128, 0, streams[s]>>>(p, p + n, p + 2 * n, p + 3 * n, p + 4 * n, chunk);
        cudaMemcpyAsync(host + s * chunk, p, chunk * sizeof(float), cudaMemcpyDeviceToHost, streams[s]);
    }
    for (auto stream : streams) cudaStreamSynchronize(stream);
    double sum = 0;
    for (int i = 0; i < n; i++) sum += host[i];
    printf("mean call %.3f\n", sum / n);
}
