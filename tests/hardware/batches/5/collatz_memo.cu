// Collatz steps, stopping early at values whose length is in a table.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

__global__ void steps(const unsigned* start, const short* known, int limit, short* out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    unsigned long long v = start[i];
    int count = 0;
    while (v >= limit) { v = v & 1 ? 3 * v + 1 : v / 2; count++; }
    out[i] = count + known[v];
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
    unsigned* start = filled<unsigned>(768, [](int i) { return (i * 2654435761u >> 9) % 5000 + 1; });
    short* known = filled<short>(256, [](int i) { return i % 50; });
    short* out = filled<short>(768, [](int i) { return 0; });
    steps<<<3, 256>>>(start, known, 256, out);
    show("out", out, 768);
    return 0;
}
