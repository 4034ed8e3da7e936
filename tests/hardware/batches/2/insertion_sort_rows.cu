// Each thread sorts its own short row in global memory.
#include <iostream>
#include <cstdlib>

__global__ void sortRows(float* data, int rows, int length) {
    int r = blockIdx.x * blockDim.x + threadIdx.x;
    if (r >= rows) return;
    float* a = &data[r * length];
    for (int i = 1; i < length; i++) {
        float key = a[i];
        int j = i - 1;
        while (j >= 0 && a[j] > key) {
            a[j + 1] = a[j];
            j--;
        }
        a[j + 1] = key;
    }
}

int main() {
    int rows = 100, length = 9;
    float* data;
    cudaMallocManaged(&data, rows * length * sizeof(float));
    for (int i = 0; i < rows * length; i++) data[i] = std::rand() % 1000;
    sortRows<<<2, 64>>>(data, rows, length);
    cudaDeviceSynchronize();
    for (int i = 0; i < length; i++) std::cout << data[50 * length + i] << (i + 1 < length ? ' ' : '\n');
}
