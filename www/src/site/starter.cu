// Paste a kernel, a whole .cu file or a few loose statements,
// or drop a file here. Nothing leaves your browser.

__global__ void brighten(float* image, int width, int height) {
    int row = blockIdx.x * blockDim.x + threadIdx.x;
    int col = blockIdx.y * blockDim.y + threadIdx.y;
    if (row < height && col < width)
        image[row * width + col] *= 1.5f;
}
