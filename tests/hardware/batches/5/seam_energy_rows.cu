// Cumulative least energy, one launch a row.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

__global__ void accumulate(int* cost, signed char* turn, int w, int row) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= w) return;
    const int* above = cost + (row - 1) * w;
    int best = above[i], way = 0;
    if (i > 0 && above[i - 1] < best) { best = above[i - 1]; way = -1; }
    if (i < w - 1 && above[i + 1] < best) { best = above[i + 1]; way = 1; }
    cost[row * w + i] += best;
    turn[row * w + i] = way;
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
    int* cost = filled<int>(4*700, [](int i) { return (i * 2654435761u >> 9) % 50; });
    int8_t* turn = filled<int8_t>(4*700, [](int i) { return 0; });
    for (int r = 1; r < 4; r++) accumulate<<<3, 256>>>(cost, turn, 700, r);
    show("cost", cost, 4*700);
    return 0;
}
