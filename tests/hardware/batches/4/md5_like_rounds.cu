// Mixes each thread's sixteen-word message in unrolled rounds.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

__global__ void mix(const uint32_t* messages, uint4* digests) {
    int t = blockIdx.x * blockDim.x + threadIdx.x;
    const uint32_t* m = messages + 16 * t;
    uint32_t a = 1, b = 2, c = 3, d = 4;
#pragma unroll
    for (int r = 0; r < 32; r++) {
        uint32_t f = (r < 16 ? (b & c) | (~b & d) : b ^ c ^ d) + a + m[r < 16 ? r : (5 * r + 1) % 16];
        a = d; d = c; c = b;
        b += f << 7 | f >> 25;
    }
    digests[t] = make_uint4(a, b, c, d);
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
    uint32_t* messages = filled<uint32_t>(16*256, [](int i) { return (i * 2654435761u >> 9); });
    uint32_t* digests = filled<uint32_t>(4*256, [](int i) { return 0; });
    mix<<<2, 128>>>(messages, (uint4*)digests);
    show("digests", digests, 4*256);
    return 0;
}
