// A direct convolution layer with padding and run-time sizes.
#include <cstdio>
#include <vector>

__global__ void conv2d(const float* input, const float* weight, const float* bias, float* output,
                       int C, int H, int W, int K, int R, int pad) {
    int index = blockIdx.x * blockDim.x + threadIdx.x;
    if (index >= K * H * W) return;
    int w = index % W, h = (index / W) % H, k = index / (W * H);
    float acc = bias[k];
    for (int c = 0; c < C; c++)
        for (int r = 0; r < R; r++)
            for (int s = 0; s < R; s++) {
                int y = h + r - pad, x = w + s - pad;
                if (y >= 0 && y < H && x >= 0 && x < W)
                    acc += input[(c * H + y) * W + x] * weight[((k * C + c) * R + r) * R + s];
            }
    output[index] = fmaxf(acc, 0.f);
}

struct Tensor {
    float* data;
    size_t size;
    Tensor(size_t n, float scale) : size(n) {
        cudaMallocManaged(&data, n * sizeof(float));
        for (size_t i = 0; i < n; i++) data[i] = scale * (int(i % 7) - 2);
    }
    ~Tensor() { cudaFree(data); }
};

int main() {
    int C = 3, H = 14, W = 14, K = 4, R = 3;
    Tensor input(C * H * W, 1), weight(K * C * R * R, 0.25f), bias(K, 0.5f), output(K * H * W, 0);
    conv2d<<<(output.size + 255) / 256, 256>>>(input.data, weight.data, bias.data, output.data, C, H, W, K, R, 1);
    cudaDeviceSynchronize();
    double sum = 0;
    for (size_t i = 0; i < output.size; i++) sum += output.data[i];
    printf("sum = %.3f\n", sum);
}
