// Odd-even transposition sort of each block's keys in shared memory.
#include <algorithm>
#include <iostream>
#include <random>
#include <vector>

template <typename T> __device__ inline void exchange(T& a, T& b) {
    T t = a;
    a = b;
    b = t;
}

__global__ void oddEvenSort(int* keys, int n) {
    extern __shared__ int s[];
    int t = threadIdx.x;
    int* mine = keys + blockIdx.x * n;
    s[2 * t] = mine[2 * t];
    s[2 * t + 1] = mine[2 * t + 1];
    __syncthreads();
    for (int phase = 0; phase < n; phase++) {
        int i = 2 * t + (phase & 1);
        if (i + 1 < n && s[i] > s[i + 1]) exchange(s[i], s[i + 1]);
        __syncthreads();
    }
    mine[t] = s[t];
    mine[t + n / 2] = s[t + n / 2];
}

int main() {
    const int n = 128, lists = 3;
    std::mt19937 rng(42);
    std::vector<int> keys(n * lists);
    for (auto& key : keys) key = rng() % 1000;
    int* d_keys;
    cudaMalloc(&d_keys, keys.size() * sizeof(int));
    cudaMemcpy(d_keys, keys.data(), keys.size() * sizeof(int), cudaMemcpyHostToDevice);
    oddEvenSort<<<lists, n / 2, n * sizeof(int)>>>(d_keys, n);
    cudaMemcpy(keys.data(), d_keys, keys.size() * sizeof(int), cudaMemcpyDeviceToHost);
    std::cout << (std::is_sorted(keys.begin(), keys.begin() + n) ? "sorted" : "NOT sorted") << ", median " << keys[n / 2] << std::endl;
}
