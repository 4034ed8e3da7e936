// A block scan from warp shuffles, four items a thread.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

__global__ void scan(const int* in, int* out) {
    __shared__ int totals[8];
    int t = threadIdx.x, lane = t & 31, warp = t >> 5, base = (blockIdx.x * 256 + t) * 4, item[4];
    for (int k = 0; k < 4; k++) item[k] = in[base + k] + (k ? item[k - 1] : 0);
    int sum = item[3];
    for (int d = 1; d < 32; d *= 2) { int up = __shfl_up_sync(~0u, sum, d); if (lane >= d) sum += up; }
    if (lane == 31) totals[warp] = sum;
    __syncthreads();
    int before = sum - item[3];
    for (int w = 0; w < warp; w++) before += totals[w];
    for (int k = 0; k < 4; k++) out[base + k] = item[k] + before;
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
    int* in = filled<int>(3072, [](int i) { return i % 5; });
    int* out = filled<int>(3072, [](int i) { return 0; });
    scan<<<3, 256>>>(in, out);
    show("out", out, 3072);
    return 0;
}
