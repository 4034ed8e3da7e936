// A summed-area table by rows and then columns, and box sums read from it.
#include <cstdio>
#include <vector>

__global__ void sumRows(int* table, int w, int h) {
    int y = blockIdx.x * blockDim.x + threadIdx.x;
    if (y < h)
        for (int x = 1; x < w; x++) table[y * w + x] += table[y * w + x - 1];
}

__global__ void sumColumns(int* table, int w, int h) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    if (x < w)
        for (int y = 1; y < h; y++) table[y * w + x] += table[(y - 1) * w + x];
}

__global__ void boxSums(const int* table, int* out, int w, int h, int r) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= w || y >= h) return;
    int sum = table[y * w + x];
    if (x >= r) sum -= table[y * w + x - r];
    if (y >= r) sum -= table[(y - r) * w + x];
    if (x >= r && y >= r) sum += table[(y - r) * w + x - r];
    out[y * w + x] = sum;
}

int main() {
    const int w = 55, h = 38;
    std::vector<int> image(w * h, 2);
    int *table, *out;
    cudaMalloc(&table, w * h * sizeof(int));
    cudaMalloc(&out, w * h * sizeof(int));
    cudaMemcpy(table, image.data(), w * h * sizeof(int), cudaMemcpyHostToDevice);
    sumRows<<<1, 64>>>(table, w, h);
    sumColumns<<<1, 64>>>(table, w, h);
    boxSums<<<dim3(2, 5), dim3(32, 8)>>>(table, out, w, h, 5);
    cudaMemcpy(image.data(), out, w * h * sizeof(int), cudaMemcpyDeviceToHost);
    printf("%d %d\n", image[w + 1], image.back());
}
