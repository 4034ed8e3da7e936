// Rewrites letters in place, and leaves other characters alone.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

__global__ void shift(char* text, int n, int by) {
    int i = threadIdx.x + blockIdx.x * blockDim.x;
    if (i < n) {
        if (text[i] >= 'a' && text[i] <= 'z') text[i] = 'a' + (text[i] - 'a' + by) % 26;
        else if (text[i] >= 'A' && text[i] <= 'Z') text[i] = 'A' + (text[i] - 'A' + by) % 26;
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
    char* text = filled<char>(5000, [](int i) { return 32 + (i * 2654435761u >> 9) % 95; });
    shift<<<20, 256>>>(text, 5000, 3);
    show("text", text, 5000);
    return 0;
}
