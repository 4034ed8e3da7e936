#include "../buffers.h"

const int POINTS = 500, DIM = 16, CENTRES = 4;

__global__ void assign(const float *points, const float *centres, int *label, int n) {
    int p = blockIdx.x * blockDim.x + threadIdx.x;
    if (p >= n) return;
    float best = 1e30f;
    int nearest = 0;
    for (int c = 0; c < CENTRES; c++) {
        float distance = 0;
        for (int d = 0; d < DIM; d++) distance += fabsf(points[p * DIM + d] - centres[c * DIM + d]);  // => strided
        if (distance < best) best = distance, nearest = c;
    }
    label[p] = nearest;
}

int main() {
    float *points = random_buffer<float>(POINTS * DIM);
    float *centres = random_buffer<float>(CENTRES * DIM);
    int *label = random_buffer<int>(POINTS);
    assign<<<4, 128>>>(points, centres, label, POINTS);
    print_checksum(label, POINTS);
}
