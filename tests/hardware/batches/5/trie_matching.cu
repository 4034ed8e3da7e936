// Walks an automaton from each position until it falls off.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

__global__ void walk(const char* text, int n, const short* next, const char* accepts, int* found) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int state = 1, last = 0;
    for (int p = i; p < n && state; p++) {
        state = next[state * 4 + text[p]];
        if (accepts[state]) last = state;
    }
    if (last) found[i] = last;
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
    char* text = filled<char>(1500, [](int i) { return (i * 2654435761u >> 9) % 4; });
    short* next = filled<short>(160, [](int i) { return (i * 2654435761u >> 9) % 4 ? i * 7 % 39 + 1 : 0; });
    char* accepts = filled<char>(40, [](int i) { return i % 5 == 1; });
    int* found = filled<int>(1536, [](int i) { return 0; });
    walk<<<6, 256>>>(text, 1500, next, accepts, found);
    show("found", found, 1536);
    return 0;
}
