// A FIR filter on complex doubles, which then keeps every fourth sample.
#include <cuComplex.h>
#include <cstdio>

__global__ void fir(const cuDoubleComplex* signal, const double* taps, int count, cuDoubleComplex* out, int n, int decimate) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    cuDoubleComplex sum = make_cuDoubleComplex(0, 0);
    for (int t = 0; t < count; t++)
        if (i * decimate - t >= 0) sum = cuCadd(sum, cuCmul(signal[i * decimate - t], make_cuDoubleComplex(taps[t], 0)));
    out[i] = sum;
}

__global__ void power(const cuDoubleComplex* in, float* out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = in[i].x * in[i].x + in[i].y * in[i].y;
}

int main() {
    const int n = 300, count = 7;
    cuDoubleComplex *signal, *filtered;
    double* taps;
    float* out;
    cudaMallocManaged(&signal, 4 * n * sizeof(cuDoubleComplex));
    cudaMallocManaged(&filtered, n * sizeof(cuDoubleComplex));
    cudaMallocManaged(&taps, count * sizeof(double));
    cudaMallocManaged(&out, n * sizeof(float));
    for (int i = 0; i < 4 * n; i++) signal[i] = make_cuDoubleComplex(i % 5, i % 3);
    for (int t = 0; t < count; t++) taps[t] = 1.0 / (1 + t);
    fir<<<3, 128>>>(signal, taps, count, filtered, n, 4);
    power<<<3, 128>>>(filtered, out, n);
    cudaDeviceSynchronize();
    printf("%.3f %.3f\n", out[1], out[n - 1]);
}
