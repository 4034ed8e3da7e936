// Gradient of a dense layer, accumulated over the batch in place.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

__global__ void update(float* __restrict__ dw, float* __restrict__ db, const float* __restrict__ dy, const float* __restrict__ x, int batch, int in, int out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x, o = blockIdx.y;
    if (i >= in) return;
    for (int b = 0; b < batch; b++) {
        dw[o * in + i] += dy[b * out + o] * x[b * in + i];
        if (i == 0) db[o] += dy[b * out + o];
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
    float* dw = filled<float>(10*50, [](int i) { return 1; });
    float* db = filled<float>(10, [](int i) { return 0; });
    float* dy = filled<float>(9*10, [](int i) { return i % 4; });
    float* x = filled<float>(9*50, [](int i) { return i % 3; });
    update<<<dim3(1, 10), 64>>>(dw, db, dy, x, 9, 50, 10);
    show("dw", dw, 10*50);
    show("db", db, 10);
    return 0;
}
