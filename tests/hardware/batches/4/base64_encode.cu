// Three bytes in, four characters out.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

__global__ void encode(const unsigned char* in, const char* alphabet, char* out, int groups) {
    int g = blockIdx.x * blockDim.x + threadIdx.x;
    if (g >= groups) return;
    unsigned word = in[3 * g] << 16 | in[3 * g + 1] << 8 | in[3 * g + 2];
    for (int k = 0; k < 4; k++) out[4 * g + k] = alphabet[word >> (18 - 6 * k) & 63];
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
    uint8_t* in = filled<uint8_t>(3*1200, [](int i) { return (i * 2654435761u >> 9); });
    char* alphabet = filled<char>(64, [](int i) { return 48 + i; });
    char* out = filled<char>(4*1200, [](int i) { return 0; });
    encode<<<10, 128>>>(in, alphabet, out, 1200);
    show("out", out, 4*1200);
    return 0;
}
