// Softmax with a block a row and two shared reductions.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

__global__ void softmax(float* out, const float* inp, int C) {
    extern __shared__ float shared[];
    int tid = threadIdx.x, size = blockDim.x;
    const float* x = inp + blockIdx.x * C;
    float peak = -FLT_MAX;
    for (int i = tid; i < C; i += size) peak = fmaxf(peak, x[i]);
    shared[tid] = peak;
    for (int stride = size / 2; stride >= 1; stride /= 2) {
        __syncthreads();
        if (tid < stride) shared[tid] = fmaxf(shared[tid], shared[tid + stride]);
    }
    __syncthreads();
    float offset = shared[0], sum = 0;
    __syncthreads();
    for (int i = tid; i < C; i += size) out[blockIdx.x * C + i] = expf(x[i] - offset);
    for (int i = tid; i < C; i += size) sum += out[blockIdx.x * C + i];
    shared[tid] = sum;
    for (int stride = size / 2; stride >= 1; stride /= 2) {
        __syncthreads();
        if (tid < stride) shared[tid] += shared[tid + stride];
    }
    __syncthreads();
    for (int i = tid; i < C; i += size) out[blockIdx.x * C + i] /= shared[0];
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
    float* inp = filled<float>(7*530, [](int i) { return i % 6; });
    float* out = filled<float>(7*530, [](int i) { return 0; });
    softmax<<<7, 128, 512>>>(out, inp, 530);
    show("out", out, 7*530);
    return 0;
}
