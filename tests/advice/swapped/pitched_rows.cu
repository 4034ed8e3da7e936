#include <cstdio>
#include <vector>

__global__ void offset(float *base, size_t pitch, int rows, int cols) {
    int r = blockIdx.x * blockDim.x + threadIdx.x;
    int c = blockIdx.y * blockDim.y + threadIdx.y;
    if (r < rows && c < cols) {
        float *line = (float *)((char *)base + r * pitch);
        line[c] += r - c;  // => swapped-dimensions
    }
}

int main() {
    const int rows = 70, cols = 90;
    float *matrix;
    size_t pitch;
    cudaMallocPitch(&matrix, &pitch, cols * sizeof(float), rows);
    cudaMemset2D(matrix, pitch, 0, cols * sizeof(float), rows);
    dim3 block, grid;
    block.x = 16;
    block.y = 16;
    grid.x = (rows + 15) / 16;
    grid.y = (cols + 15) / 16;
    offset<<<grid, block>>>(matrix, pitch, rows, cols);
    std::vector<float> host(rows * cols);
    cudaMemcpy2D(host.data(), cols * sizeof(float), matrix, pitch, cols * sizeof(float), rows, cudaMemcpyDeviceToHost);
    double total = 0;
    for (int i = 0; i < rows * cols; i++) total += host[i] * (i % 3);
    printf("%.0f\n", total);
}
