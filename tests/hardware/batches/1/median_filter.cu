// A 3x3 median, sorting a window that each thread keeps for itself.
#include <cstdio>
#include <cstdlib>

__global__ void median(const unsigned short* in, unsigned short* out, int width, int height) {
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (row >= height || col >= width) return;
    if (row == 0 || col == 0 || row == height - 1 || col == width - 1) {
        out[row * width + col] = in[row * width + col];
    } else {
        unsigned short window[9];
        for (int i = 0; i < 3; i++)
            for (int j = 0; j < 3; j++) window[i * 3 + j] = in[(row + i - 1) * width + col + j - 1];
        for (int i = 0; i < 5; i++)
            for (int j = i + 1; j < 9; j++)
                if (window[j] < window[i]) {
                    unsigned short t = window[i];
                    window[i] = window[j];
                    window[j] = t;
                }
        out[row * width + col] = window[4];
    }
}

int main() {
    const int width = 61, height = 33, n = width * height;
    unsigned short *in, *out;
    cudaMallocManaged(&in, n * sizeof *in);
    cudaMallocManaged(&out, n * sizeof *out);
    for (int i = 0; i < n; i++) in[i] = rand() % 4096;
    median<<<dim3(4, 3), dim3(16, 16)>>>(in, out, width, height);
    cudaDeviceSynchronize();
    unsigned long sum = 0;
    for (int i = 0; i < n; i++) sum += out[i];
    printf("%lu\n", sum);
}
