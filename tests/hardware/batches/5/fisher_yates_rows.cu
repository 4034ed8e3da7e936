// Shuffles each thread's row in shared memory, then writes it out by columns.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

const int T = 64, LEN = 12;
__global__ void shuffle(unsigned* seeds, int* out) {
    __shared__ int row[T][LEN];
    int t = threadIdx.x, g = blockIdx.x * T + t;
    for (int k = 0; k < LEN; k++) row[t][k] = k;
    for (int k = LEN - 1; k > 0; k--) {
        seeds[g] = seeds[g] * 1664525u + 1013904223u;
        int j = (seeds[g] >> 16) % (k + 1), held = row[t][k];
        row[t][k] = row[t][j];
        row[t][j] = held;
    }
    for (int k = 0; k < LEN; k++) out[k * gridDim.x * T + g] = row[t][k];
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
    unsigned* seeds = filled<unsigned>(192, [](int i) { return i * 77777; });
    int* out = filled<int>(192*12, [](int i) { return 0; });
    shuffle<<<3, T>>>(seeds, out);
    show("out", out, 192*12);
    return 0;
}
