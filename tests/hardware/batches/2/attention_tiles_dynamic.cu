// A small fused attention: tiles of keys and values pass through dynamic shared memory.
#include <cmath>
#include <cstdio>

__global__ void attention(const float* Q, const float* K, const float* V, float* O, int N, int d, int Bc) {
    extern __shared__ float sram[];
    float *Qi = sram, *Kj = &sram[Bc * d], *Vj = &sram[2 * Bc * d], *S = &sram[3 * Bc * d];
    int tx = threadIdx.x, row = blockIdx.x * Bc + tx;
    for (int x = 0; x < d; x++) {
        Qi[tx * d + x] = Q[row * d + x];
        O[row * d + x] = 0;
    }
    float total = 0;
    for (int j = 0; j < N / Bc; j++) {
        for (int x = 0; x < d; x++) {
            Kj[tx * d + x] = K[(j * Bc + tx) * d + x];
            Vj[tx * d + x] = V[(j * Bc + tx) * d + x];
        }
        __syncthreads();
        for (int y = 0; y < Bc; y++) {
            float sum = 0;
            for (int x = 0; x < d; x++) sum += Qi[tx * d + x] * Kj[y * d + x];
            S[Bc * tx + y] = __expf(sum);
            total += S[Bc * tx + y];
        }
        for (int x = 0; x < d; x++) {
            float pv = 0;
            for (int y = 0; y < Bc; y++) pv += S[Bc * tx + y] * Vj[y * d + x];
            O[row * d + x] += pv;
        }
        __syncthreads();
    }
    for (int x = 0; x < d; x++) O[row * d + x] /= total;
}

int main() {
    const int N = 64, d = 8, Bc = 32;
    float* m;
    cudaMallocManaged(&m, 4 * N * d * sizeof(float));
    for (int i = 0; i < 3 * N * d; i++) m[i] = (i % 11) * 0.0625f;
    attention<<<N / Bc, Bc, (3 * Bc * d + Bc * Bc) * sizeof(float)>>>(m, m + N * d, m + 2 * N * d, m + 3 * N * d, N, d, Bc);
    cudaDeviceSynchronize();
    printf("%.4f\n", m[3 * N * d + 77]);
}
