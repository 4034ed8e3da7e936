#include <cstdio>
#include <vector>

__global__ void gain(const float *in, float *out, int width, int height) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < width && y < height) out[y * width + x] = 2 * in[y * width + x];  // => misaligned
}

int main() {
    int width = 253, height = 40;
    size_t bytes = width * height * sizeof(float);
    std::vector<float> image(width * height);
    for (int i = 0; i < width * height; i++) image[i] = i % 97;
    float *in, *out;
    cudaMalloc(&in, bytes);
    cudaMalloc(&out, bytes);
    cudaMemcpy(in, image.data(), bytes, cudaMemcpyHostToDevice);
    gain<<<dim3((width + 31) / 32, (height + 7) / 8), dim3(32, 8)>>>(in, out, width, height);
    cudaMemcpy(image.data(), out, bytes, cudaMemcpyDeviceToHost);
    double total = 0;
    for (int i = 0; i < width * height; i++) total += image[i] * (i % 11);
    printf("%.0f\n", total);
}
