// Unfolds patches into columns, and turns NCHW into NHWC.
#include <cstdio>

__global__ void im2col(int n, const float* image, int height, int width, int ksize, int stride, int outH, int outW, float* columns) {
    int index = blockIdx.x * blockDim.x + threadIdx.x;
    for (; index < n; index += blockDim.x * gridDim.x) {
        int w = index % outW, h = index / outW % outH, channel = index / outW / outH;
        float* to = columns + (channel * ksize * ksize * outH + h) * outW + w;
        const float* from = image + (channel * height + h * stride - 1) * width + w * stride - 1;
        for (int i = 0; i < ksize; ++i) {
            for (int j = 0; j < ksize; ++j) {
                int y = h * stride - 1 + i, x = w * stride - 1 + j;
                *to = (y >= 0 && x >= 0 && y < height && x < width) ? from[i * width + j] : 0;
                to += outH * outW;
            }
        }
    }
}

__global__ void toChannelsLast(const float* in, float* out, int C, int H, int W) {
    int x = threadIdx.x, y = blockIdx.x, c = threadIdx.y;
    out[(y * W + x) * C + c] = in[(c * H + y) * W + x];
}

int main() {
    const int C = 3, H = 20, W = 24, outH = 10, outW = 12;
    float *image, *columns, *nhwc;
    cudaMallocManaged(&image, C * H * W * sizeof(float));
    cudaMallocManaged(&nhwc, C * H * W * sizeof(float));
    cudaMallocManaged(&columns, C * 9 * outH * outW * sizeof(float));
    for (int i = 0; i < C * H * W; i++) image[i] = i;
    im2col<<<2, 128>>>(C * outH * outW, image, H, W, 3, 2, outH, outW, columns);
    toChannelsLast<<<H, dim3(W, C)>>>(image, nhwc, C, H, W);
    cudaDeviceSynchronize();
    printf("%g %g\n", columns[1234], nhwc[1000]);
}
