// Sums of absolute differences against a patch in shared memory.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

#define P 6
__global__ void sad(const int* image, const int* patch, int* score, int w) {
    __shared__ int p[P][P];
    int t = threadIdx.y * blockDim.x + threadIdx.x;
    if (t < P * P) p[t / P][t % P] = patch[t];
    __syncthreads();
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y, s = 0;
    for (int j = 0; j < P; j++)
        for (int i = 0; i < P; i++) s += abs(image[(y + j) * w + x + i] - p[j][i]);
    score[y * (w - P) + x] = s;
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
    int* image = filled<int>(38*22, [](int i) { return (i * 2654435761u >> 9) % 99; });
    int* patch = filled<int>(36, [](int i) { return i; });
    int* score = filled<int>(32*16, [](int i) { return 0; });
    sad<<<dim3(2, 2), dim3(16, 8)>>>(image, patch, score, 38);
    show("score", score, 32*16);
    return 0;
}
