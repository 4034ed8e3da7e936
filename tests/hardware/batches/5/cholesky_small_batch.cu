// Factorises a 4 by 4 matrix in place for each thread, stored interleaved.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

#define A(r, c) m[((r) * 4 + (c)) * n + i]
__global__ void cholesky(float* m, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    for (int j = 0; j < 4; j++) {
        for (int k = 0; k < j; k++) A(j, j) -= A(j, k) * A(j, k);
        A(j, j) = sqrtf(A(j, j));
        for (int r = j + 1; r < 4; r++) {
            float s = A(r, j);
            for (int k = 0; k < j; k++) s -= A(r, k) * A(j, k);
            A(r, j) = s / A(j, j);
        }
    }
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
    float* m = filled<float>(16*200, [](int i) { return i / 200 % 5 == 0 ? 25 : i % 3; });
    cholesky<<<2, 128>>>(m, 200);
    show("m", m, 16*200);
    return 0;
}
