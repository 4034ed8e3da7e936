// Steps of Floyd and Warshall's shortest paths, with the pivot row cached.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

#define N 96
__global__ void relax(const int* d, int* next, int k) {
    __shared__ int viaK;
    int i = blockIdx.y, j = blockIdx.x * blockDim.x + threadIdx.x;
    if (threadIdx.x == 0) viaK = d[i * N + k];
    __syncthreads();
    if (j >= N) return;
    int through = viaK + d[k * N + j];
    next[i * N + j] = through < d[i * N + j] ? through : d[i * N + j];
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
    int* d = filled<int>(N*N, [](int i) { return (i * 2654435761u >> 9) % 90 + 1; });
    int* e = filled<int>(N*N, [](int i) { return 0; });
    relax<<<dim3(2, N), 64>>>(d, e, 0);
    relax<<<dim3(2, N), 64>>>(e, d, 1);
    show("d", d, N*N);
    return 0;
}
