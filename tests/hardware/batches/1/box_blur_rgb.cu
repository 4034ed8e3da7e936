// Blurs an interleaved RGB image, one thread to a pixel.
#include <iostream>
#include <vector>

#define BLUR_SIZE 1
#define CHANNELS 3

__global__ void blurKernel(const unsigned char* in, unsigned char* out, int w, int h) {
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (col < w && row < h) {
        for (int c = 0; c < CHANNELS; ++c) {
            int pixVal = 0, pixels = 0;
            for (int blurRow = -BLUR_SIZE; blurRow < BLUR_SIZE + 1; ++blurRow) {
                for (int blurCol = -BLUR_SIZE; blurCol < BLUR_SIZE + 1; ++blurCol) {
                    int curRow = row + blurRow;
                    int curCol = col + blurCol;
                    if (curRow >= 0 && curRow < h && curCol >= 0 && curCol < w) {
                        pixVal += in[(curRow * w + curCol) * CHANNELS + c];
                        ++pixels;
                    }
                }
            }
            out[(row * w + col) * CHANNELS + c] = (unsigned char)(pixVal / pixels);
        }
    }
}

int main() {
    const int w = 70, h = 45;
    std::vector<unsigned char> image(w * h * CHANNELS);
    for (size_t i = 0; i < image.size(); ++i) image[i] = (i * 37 + i / 11) % 256;
    unsigned char *d_in, *d_out;
    cudaMalloc((void**)&d_in, image.size());
    cudaMalloc((void**)&d_out, image.size());
    cudaMemcpy(d_in, image.data(), image.size(), cudaMemcpyHostToDevice);
    dim3 dimBlock(16, 16, 1);
    dim3 dimGrid((w + 15) / 16, (h + 15) / 16, 1);
    blurKernel<<<dimGrid, dimBlock>>>(d_in, d_out, w, h);
    cudaMemcpy(image.data(), d_out, image.size(), cudaMemcpyDeviceToHost);
    long total = 0;
    for (auto value : image) total += value;
    std::cout << "total " << total << std::endl;
}
