// One step of Adam, reading and writing its moments in place.
#include <cmath>
#include <iomanip>
#include <iostream>

struct Hyper { float lr = 0.01f, beta1 = 0.9f, beta2 = 0.999f, eps = 1e-8f, decay = 0.1f; };

__global__ void adamw(float* params, const float* grads, float* m, float* v, long n, Hyper h, int t) {
    long i = blockIdx.x * (long)blockDim.x + threadIdx.x;
    if (i >= n) return;
    m[i] = h.beta1 * m[i] + (1.0f - h.beta1) * grads[i];
    v[i] = h.beta2 * v[i] + (1.0f - h.beta2) * grads[i] * grads[i];
    float m_hat = m[i] / (1.0f - powf(h.beta1, t));
    float v_hat = v[i] / (1.0f - powf(h.beta2, t));
    params[i] -= h.lr * (m_hat / (sqrtf(v_hat) + h.eps) + h.decay * params[i]);
}

int main() {
    const long n = 3001;
    float* all;
    cudaMallocManaged(&all, 4 * n * sizeof(float));
    for (long i = 0; i < 4 * n; i++) all[i] = i < 2 * n ? 1.0f + i % 3 : 0.0f;
    for (int t = 1; t <= 2; t++) adamw<<<(n + 511) / 512, 512>>>(all, all + n, all + 2 * n, all + 3 * n, n, Hyper(), t);
    cudaDeviceSynchronize();
    std::cout << std::fixed << std::setprecision(4) << all[0] << " " << all[n - 1] << std::endl;
}
