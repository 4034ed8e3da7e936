// Looks keys up in an open-addressed table of pairs.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

struct Slot { int key, value; };
__global__ void lookUp(const Slot* table, unsigned mask, const int* keys, int* values) {
    int i = blockIdx.x * blockDim.x + threadIdx.x, key = keys[i];
    for (unsigned slot = key * 7u & mask;; slot = (slot + 1) & mask) {
        if (table[slot].key == key) { values[i] = table[slot].value; return; }
        if (table[slot].key == 0) { values[i] = -1; return; }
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
    int* table = filled<int>(2*512, [](int i) { return i % 2 ? i : i % 14 == 0 ? 0 : i / 2 % 40 + 1; });
    int* keys = filled<int>(768, [](int i) { return (i * 2654435761u >> 9) % 40 + 1; });
    int* values = filled<int>(768, [](int i) { return 0; });
    lookUp<<<3, 256>>>((Slot*)table, 511, keys, values);
    show("values", values, 768);
    return 0;
}
