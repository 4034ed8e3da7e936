// A tiled product that loads the next tiles while it uses the last.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

const int T = 16;
__global__ void multiply(const float* A, const float* B, float* C, int n) {
    __shared__ float a[2][T][T], b[2][T][T];
    int tx = threadIdx.x, ty = threadIdx.y, row = blockIdx.y * T + ty, col = blockIdx.x * T + tx;
    a[0][ty][tx] = A[row * n + tx];
    b[0][ty][tx] = B[ty * n + col];
    __syncthreads();
    float sum = 0;
    for (int t = 0; t < n / T; t++) {
        int cur = t & 1;
        if (t + 1 < n / T) {
            a[cur ^ 1][ty][tx] = A[row * n + (t + 1) * T + tx];
            b[cur ^ 1][ty][tx] = B[((t + 1) * T + ty) * n + col];
        }
        for (int k = 0; k < T; k++) sum += a[cur][ty][k] * b[cur][k][tx];
        __syncthreads();
    }
    C[row * n + col] = sum;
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
    float* A = filled<float>(48*48, [](int i) { return i % 5; });
    float* B = filled<float>(48*48, [](int i) { return i % 3; });
    float* C = filled<float>(48*48, [](int i) { return 0; });
    multiply<<<dim3(3, 3), dim3(T, T)>>>(A, B, C, 48);
    show("C", C, 48*48);
    return 0;
}
