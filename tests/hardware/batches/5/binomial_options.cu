// Prices an option on a binomial tree held in shared memory.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

#define STEPS 96
struct Option { float spot, strike, up, down; };
__global__ void price(const Option* options, float* value) {
    __shared__ float call[STEPS + 1];
    const Option o = options[blockIdx.x];
    for (int i = threadIdx.x; i <= STEPS; i += blockDim.x) call[i] = fmaxf(o.spot + i - o.strike, 0);
    for (int level = STEPS; level > 0; level--) {
        __syncthreads();
        float v = 0;
        if (threadIdx.x < level) v = 0.5f * (call[threadIdx.x] + call[threadIdx.x + 1]);
        __syncthreads();
        if (threadIdx.x < level) call[threadIdx.x] = v;
    }
    if (threadIdx.x == 0) value[blockIdx.x] = call[0];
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
    float* options = filled<float>(20, [](int i) { return i * 3 % 17 + 20; });
    float* value = filled<float>(5, [](int i) { return 0; });
    price<<<5, 96>>>((Option*)options, value);
    show("value", value, 5);
    return 0;
}
