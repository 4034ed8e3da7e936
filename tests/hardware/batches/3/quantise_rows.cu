// Quantises each row to bytes, packed four to a word.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

__global__ void quantise(const float* __restrict__ x, char4* __restrict__ q, float* __restrict__ scales, int cols) {
    int lane = threadIdx.x, row = blockIdx.x * blockDim.y + threadIdx.y;
    const float* r = x + (size_t)row * cols;
    float peak = 0;
    for (int c = lane; c < cols; c += warpSize) peak = fmaxf(peak, fabsf(r[c]));
    for (int m = 16; m > 0; m /= 2) peak = fmaxf(peak, __shfl_xor_sync(0xffffffff, peak, m));
    if (lane == 0) scales[row] = peak;
    for (int c = lane; c < cols / 4; c += warpSize)
        q[row * cols / 4 + c] = make_char4(r[4 * c] * 2, r[4 * c + 1] * 2, r[4 * c + 2] * 2, r[4 * c + 3] * 2);
}

template <class T, class F> T* filled(int n, F value) {
    std::vector<T> host(n);
    for (int i = 0; i < n; i++) host[i] = value(i);
    T* device;
    cudaMalloc(&device, n * sizeof(T));
    cudaMemcpy(device, host.data(), n * sizeof(T), cudaMemcpyHostToDevice);
    return device;
}

template <class T> void show(const char* name, const T* device, int n) {
    std::vector<T> host(n);
    cudaMemcpy(host.data(), device, n * sizeof(T), cudaMemcpyDeviceToHost);
    double sum = 0;
    for (int i = 0; i < n; i++) sum += (double)host[i] * (i % 17 + 1);
    printf("%s %.6e\n", name, sum);
}

int main() {
    float* x = filled<float>(16*360, [](int i) { return i % 43; });
    char* q = filled<char>(16*360, [](int i) { return 0; });
    float* scales = filled<float>(16, [](int i) { return 0; });
    quantise<<<4, dim3(32, 4)>>>(x, (char4*)q, scales, 360);
    show("q", q, 16*360);
    show("scales", scales, 16);
    return 0;
}
