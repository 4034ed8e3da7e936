// Writes one-hot labels, and marks the rows that are predicted right.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

__global__ void oneHot(const int* label, float* hot, int classes) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    for (int c = 0; c < classes; c++) hot[i * classes + c] = c == label[i];
}
__global__ void correct(const float* score, const int* label, int* right, int classes) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int best = 0;
    for (int c = 1; c < classes; c++)
        if (score[i * classes + c] > score[i * classes + best]) best = c;
    right[i] = best == label[i];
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
    int* label = filled<int>(256, [](int i) { return i % 10; });
    float* hot = filled<float>(2560, [](int i) { return 0; });
    float* score = filled<float>(2560, [](int i) { return (i * 2654435761u >> 9) % 99; });
    int* right = filled<int>(256, [](int i) { return 0; });
    oneHot<<<2, 128>>>(label, hot, 10);
    correct<<<2, 128>>>(score, label, right, 10);
    show("hot", hot, 2560);
    show("right", right, 256);
    return 0;
}
