// Copies chosen rows sixteen bytes at a time, skipping padding indices.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

__global__ void gather(const int4* table, const long long* rows, int4* out, int quads) {
    long long r = rows[blockIdx.x * blockDim.y + threadIdx.y];
    int4* to = out + (blockIdx.x * blockDim.y + threadIdx.y) * quads;
    for (int q = threadIdx.x; q < quads; q += blockDim.x) to[q] = r < 0 ? make_int4(0, 0, 0, 0) : table[r * quads + q];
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
    int* table = filled<int>(50*80, [](int i) { return i % 33; });
    long* rows = filled<long>(48, [](int i) { return i % 7 == 3 ? -1 : (int)((i * 2654435761u >> 9) % 50); });
    int* out = filled<int>(48*80, [](int i) { return 0; });
    gather<<<6, dim3(8, 8)>>>((int4*)table, (long long*)rows, (int4*)out, 20);
    show("out", out, 48*80);
    return 0;
}
