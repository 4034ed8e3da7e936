// Loss and gradient of each row, one thread a row.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

__global__ void loss(float* logits, const long long* labels, float* losses, int rows, int classes) {
    size_t r = blockIdx.x * (size_t)blockDim.x + threadIdx.x;
    if (r >= rows) return;
    float* z = logits + r * classes;
    float peak = z[0];
    for (int c = 1; c < classes; c++) if (z[c] > peak) peak = z[c];
    float sum = 0;
    for (int c = 0; c < classes; c++) { z[c] = expf(z[c] - peak); sum += z[c]; }
    for (int c = 0; c < classes; c++) z[c] /= sum;
    losses[r] = -logf(z[labels[r]]);
    z[labels[r]] += 1.0f;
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
    float* logits = filled<float>(200*10, [](int i) { return (i * 2654435761u >> 9) % 5; });
    long* labels = filled<long>(200, [](int i) { return i * 3 % 10; });
    float* losses = filled<float>(200, [](int i) { return 0; });
    loss<<<2, 128>>>(logits, (long long*)labels, losses, 200, 10);
    show("logits", logits, 200*10);
    show("losses", losses, 200);
    return 0;
}
