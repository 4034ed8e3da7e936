// Device buffers of seeded data, and a checksum of them, for the programs in this folder.
#pragma once
#include <cstdio>
#include <vector>

inline unsigned next_random() {
    static unsigned state = 2463534242u;
    state = state * 1664525u + 1013904223u;
    return state >> 9;
}

// Values below `limit`. Floats get a fraction, so that the order of a sum shows.
template <typename T>
T *random_buffer(size_t count, unsigned limit = 100) {
    std::vector<T> host(count);
    for (size_t i = 0; i < count; i++) host[i] = (T)(next_random() % limit) + (T)(0.1 * (i % 7));
    T *device;
    cudaMalloc(&device, count * sizeof(T));
    cudaMemcpy(device, host.data(), count * sizeof(T), cudaMemcpyHostToDevice);
    return device;
}

template <typename T>
void print_checksum(const T *device, size_t count) {
    std::vector<unsigned char> host(count * sizeof(T));
    cudaMemcpy(host.data(), device, host.size(), cudaMemcpyDeviceToHost);
    unsigned hash = 0;
    for (size_t i = 0; i < host.size(); i++) hash = hash * 31 + host[i];
    printf("%u\n", hash);
}
