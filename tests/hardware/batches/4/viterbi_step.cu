// Best predecessor of each state, over several time steps.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

const int S = 32;
__global__ void viterbi(const float* trans, const float* emit, const int* obs, unsigned char* back, int steps) {
    __shared__ float prev[S];
    int s = threadIdx.x;
    prev[s] = 0;
    for (int t = 0; t < steps; t++) {
        __syncthreads();
        float best = -1;
        int from = 0;
        for (int p = 0; p < S; p++) { float c = prev[p] + trans[p * S + s]; if (c > best) { best = c; from = p; } }
        __syncthreads();
        prev[s] = best + emit[s * 5 + obs[blockIdx.x * steps + t]];
        back[(blockIdx.x * steps + t) * S + s] = from;
    }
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
    float* trans = filled<float>(S*S, [](int i) { return (i * 2654435761u >> 9) % 30; });
    float* emit = filled<float>(S*5, [](int i) { return i % 7; });
    int* obs = filled<int>(21, [](int i) { return i % 5; });
    uint8_t* back = filled<uint8_t>(21*S, [](int i) { return 0; });
    viterbi<<<3, S>>>(trans, emit, obs, back, 7);
    show("back", back, 21*S);
    return 0;
}
