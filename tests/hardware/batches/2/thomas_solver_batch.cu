// Many tridiagonal systems, stored one after another and then interleaved.
#include <cstdio>
#include <vector>

template <bool Interleaved>
__global__ void thomas(const float* a, const float* b, float* c, float* d, int n, int systems) {
    int s = blockIdx.x * blockDim.x + threadIdx.x;
    if (s >= systems) return;
    auto at = [=](int i) { return Interleaved ? i * systems + s : s * n + i; };
    c[at(0)] /= b[at(0)];
    d[at(0)] /= b[at(0)];
    for (int i = 1; i < n; i++) {
        float m = 1.0f / (b[at(i)] - a[at(i)] * c[at(i - 1)]);
        c[at(i)] *= m;
        d[at(i)] = (d[at(i)] - a[at(i)] * d[at(i - 1)]) * m;
    }
    for (int i = n - 2; i >= 0; i--) d[at(i)] -= c[at(i)] * d[at(i + 1)];
}

float* constantArray(int count, float value) {
    std::vector<float> host(count, value);
    float* p;
    cudaMalloc(&p, count * sizeof(float));
    cudaMemcpy(p, host.data(), count * sizeof(float), cudaMemcpyHostToDevice);
    return p;
}

int main() {
    const int n = 14, systems = 96, total = n * systems;
    float *a = constantArray(total, -1), *b = constantArray(total, 4), first;
    for (auto kernel : {thomas<false>, thomas<true>}) {
        float *c = constantArray(total, -1), *d = constantArray(total, 2);
        kernel<<<systems / 32, 32>>>(a, b, c, d, n, systems);
        cudaMemcpy(&first, d, sizeof first, cudaMemcpyDeviceToHost);
        printf("%.5f\n", first);
    }
}
