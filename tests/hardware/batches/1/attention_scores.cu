// Causal attention scores from packed queries and keys, then a permutation of heads.
#include <cmath>
#include <cstdio>

__global__ void scores(float* att, const float* qkv, int T, int C, int NH) {
    int idx = blockIdx.x * blockDim.x + threadIdx.x;
    if (idx >= NH * T * T) return;
    int t2 = idx % T, t = (idx / T) % T, h = idx / (T * T);
    if (t2 > t) {
        att[idx] = 0.0f;
        return;
    }
    int hs = C / NH;
    const float* query = qkv + t * 3 * C + h * hs;
    const float* key = qkv + t2 * 3 * C + h * hs + C;
    float val = 0.0f;
    for (int i = 0; i < hs; i++) val += query[i] * key[i];
    att[idx] = val / sqrtf(hs);
}

__global__ void permute(float* q, float* k, const float* qkv, int T, int NH, int d) {
    int idx = blockIdx.x * blockDim.x + threadIdx.x;
    if (idx < NH * T * d) {
        int nh = idx / (T * d), rest = idx % (T * d);
        int from = (rest / d) * 3 * NH * d + nh * d + rest % d;
        q[idx] = qkv[from];
        k[idx] = qkv[from + NH * d];
    }
}

int main() {
    const int T = 24, C = 40, NH = 4;
    float *qkv, *att, *q, *k;
    cudaMallocManaged(&qkv, T * 3 * C * sizeof(float));
    cudaMallocManaged(&att, NH * T * T * sizeof(float));
    cudaMallocManaged(&q, T * C * sizeof(float));
    cudaMallocManaged(&k, T * C * sizeof(float));
    for (int i = 0; i < T * 3 * C; i++) qkv[i] = (i % 17) * 0.125f;
    scores<<<(NH * T * T + 255) / 256, 256>>>(att, qkv, T, C, NH);
    permute<<<(T * C + 255) / 256, 256>>>(q, k, qkv, T, NH, C / NH);
    cudaDeviceSynchronize();
    printf("%.3f %.3f %.3f\n", att[NH * T * T - 1], q[333], k[777]);
}
