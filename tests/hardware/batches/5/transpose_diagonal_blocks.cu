// A tiled transposition that visits blocks along diagonals.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

#define TILE_DIM 16
__global__ void transposeDiagonal(float* odata, const float* idata, int width) {
    __shared__ float tile[TILE_DIM][TILE_DIM + 1];
    int by = blockIdx.x, bx = (blockIdx.x + blockIdx.y) % gridDim.x;
    int in = bx * TILE_DIM + threadIdx.x + (by * TILE_DIM + threadIdx.y) * width;
    int out = by * TILE_DIM + threadIdx.x + (bx * TILE_DIM + threadIdx.y) * width;
    for (int i = 0; i < TILE_DIM; i += 4) tile[threadIdx.y + i][threadIdx.x] = idata[in + i * width];
    __syncthreads();
    for (int i = 0; i < TILE_DIM; i += 4) odata[out + i * width] = tile[threadIdx.x][threadIdx.y + i];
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
    float* a = filled<float>(80*80, [](int i) { return i % 97; });
    float* b = filled<float>(80*80, [](int i) { return 0; });
    transposeDiagonal<<<dim3(5, 5), dim3(16, 4)>>>(b, a, 80);
    show("b", b, 80*80);
    return 0;
}
