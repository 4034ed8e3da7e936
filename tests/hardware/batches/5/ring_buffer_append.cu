// Appends each sequence's new keys to its page of a cache.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

__global__ void append(const short* keys, short* cache, const int* pages, const int* lengths, int dim, int pageSize) {
    int seq = blockIdx.x, head = threadIdx.y;
    int page = pages[seq * 4 + lengths[seq] / pageSize], slot = lengths[seq] % pageSize;
    for (int d = threadIdx.x; d < dim; d += blockDim.x)
        cache[(((page * blockDim.y + head) * (dim / 8) + d / 8) * pageSize + slot) * 8 + d % 8] = keys[(seq * blockDim.y + head) * dim + d];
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
    short* keys = filled<short>(6*2*64, [](int i) { return i % 77; });
    short* cache = filled<short>(24*2*64*8, [](int i) { return 0; });
    int* pages = filled<int>(24, [](int i) { return i * 5 % 24; });
    int* lengths = filled<int>(6, [](int i) { return i * 5 + 2; });
    append<<<6, dim3(32, 2)>>>(keys, cache, pages, lengths, 64, 8);
    show("cache", cache, 24*2*64*8);
    return 0;
}
