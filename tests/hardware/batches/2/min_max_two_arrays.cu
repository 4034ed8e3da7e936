// The range of some doubles, with both trees in one dynamic shared buffer.
#include <cmath>
#include <cstdio>
#include <vector>

__global__ void range(const double* values, size_t n, double* lows, double* highs) {
    extern __shared__ double buffer[];
    double* lo = buffer;
    double* hi = &buffer[blockDim.x];
    size_t i = blockIdx.x * blockDim.x + threadIdx.x;
    unsigned t = threadIdx.x;
    lo[t] = hi[t] = values[i < n ? i : n - 1];
    __syncthreads();
    for (unsigned s = blockDim.x / 2; s; s /= 2) {
        if (t < s) {
            if (lo[t + s] < lo[t]) lo[t] = lo[t + s];
            hi[t] = fmax(hi[t], hi[t + s]);
        }
        __syncthreads();
    }
    if (!t) {
        lows[blockIdx.x] = *lo;
        highs[blockIdx.x] = *hi;
    }
}

int main() {
    const size_t n = 900;
    const int threads = 256, blocks = 4;
    std::vector<double> values(n);
    for (size_t i = 0; i < n; ++i) values[i] = double(i * 7919 % 1009) - 300;
    double *d_values, *d_out, out[2 * blocks];
    cudaMalloc(&d_values, n * sizeof(double));
    cudaMalloc(&d_out, sizeof(out));
    cudaMemcpy(d_values, values.data(), n * sizeof(double), cudaMemcpyHostToDevice);
    range<<<blocks, threads, 2 * threads * sizeof(double)>>>(d_values, n, d_out, d_out + blocks);
    cudaMemcpy(out, d_out, sizeof(out), cudaMemcpyDeviceToHost);
    for (int b = 0; b < blocks; b++) printf("[%g, %g]\n", out[b], out[blocks + b]);
}
