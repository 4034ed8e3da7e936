#include <cstdio>
#include <cstdlib>
#define ROWS 24
#define COLS 501
#define CHECK(call) do { if ((call) != cudaSuccess) exit(1); } while (0)

__global__ void scale_rows(float *m, const float *factors) {
    for (int c = threadIdx.x; c < COLS; c += blockDim.x) m[blockIdx.x * COLS + c] *= factors[blockIdx.x];  // => misaligned
}

int main() {
    static float host[ROWS * COLS], factors[ROWS];
    for (int i = 0; i < ROWS * COLS; i++) host[i] = i % 13, factors[i % ROWS] = i % 4;
    float *d_m, *d_factors;
    CHECK(cudaMalloc(&d_m, sizeof(host)));
    CHECK(cudaMalloc(&d_factors, sizeof(factors)));
    CHECK(cudaMemcpy(d_m, host, sizeof(host), cudaMemcpyHostToDevice));
    CHECK(cudaMemcpy(d_factors, factors, sizeof(factors), cudaMemcpyHostToDevice));
    scale_rows<<<ROWS, 128>>>(d_m, d_factors);
    CHECK(cudaMemcpy(host, d_m, sizeof(host), cudaMemcpyDeviceToHost));
    double total = 0;
    for (int i = 0; i < ROWS * COLS; i++) total += host[i] * (i % 7);
    printf("%.0f\n", total);
}
