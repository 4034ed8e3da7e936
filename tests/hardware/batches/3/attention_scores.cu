// Causal attention for one head, with the query and the scores in shared memory.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

const int D = 16, S = 64;
__global__ void attend(const float* q, const float* k, const float* v, float* out) {
    __shared__ float query[D], score[S];
    int row = blockIdx.x, t = threadIdx.x;
    if (t < D) query[t] = q[row * D + t];
    __syncthreads();
    float dot = 0;
    if (t <= row)
        for (int d = 0; d < D; d++) dot += query[d] * k[t * D + d];
    score[t] = t <= row ? __expf(dot * 0.01f) : 0.f;
    __syncthreads();
    if (t < D) {
        float sum = 0, acc = 0;
        for (int j = 0; j <= row; j++) { sum += score[j]; acc += score[j] * v[j * D + t]; }
        out[row * D + t] = acc / sum;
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
    float* q = filled<float>(S*D, [](int i) { return i % 3; });
    float* k = filled<float>(S*D, [](int i) { return i % 4; });
    float* v = filled<float>(S*D, [](int i) { return i % 7; });
    float* out = filled<float>(S*D, [](int i) { return 0; });
    attend<<<S, S>>>(q, k, v, out);
    show("out", out, S*D);
    return 0;
}
