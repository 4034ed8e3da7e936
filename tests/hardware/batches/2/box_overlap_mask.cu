// The first half of non-maximum suppression: a bit for each pair of boxes that overlap.
#include <cstdio>
#include <cstdlib>
int const threadsPerBlock = sizeof(unsigned long long) * 8;

__device__ inline bool overlaps(float const* const a, float const* const b) {
    float width = fmaxf(fminf(a[2], b[2]) - fmaxf(a[0], b[0]), 0.f);
    float height = fmaxf(fminf(a[3], b[3]) - fmaxf(a[1], b[1]), 0.f);
    return 4 * width * height > (a[2] - a[0]) * (a[3] - a[1]);
}

__global__ void overlapMask(const int n, const float* boxes, unsigned long long* mask) {
    const int rows = min(n - blockIdx.y * threadsPerBlock, threadsPerBlock);
    const int cols = min(n - blockIdx.x * threadsPerBlock, threadsPerBlock);
    __shared__ float cached[threadsPerBlock * 5];
    if (threadIdx.x < cols) {
        for (int k = 0; k < 5; k++) cached[threadIdx.x * 5 + k] = boxes[(threadsPerBlock * blockIdx.x + threadIdx.x) * 5 + k];
    }
    __syncthreads();
    if (threadIdx.x < rows) {
        const int mine = threadsPerBlock * blockIdx.y + threadIdx.x;
        unsigned long long bits = 0;
        for (int i = blockIdx.x == blockIdx.y ? threadIdx.x + 1 : 0; i < cols; i++) {
            if (overlaps(boxes + mine * 5, cached + i * 5)) bits |= 1ULL << i;
        }
        mask[mine * gridDim.x + blockIdx.x] = bits;
    }
}

int main() {
    const int n = 100;
    float* boxes;
    unsigned long long* mask;
    cudaMallocManaged(&boxes, n * 5 * sizeof(float));
    cudaMallocManaged(&mask, n * 2 * sizeof(*mask));
    for (int i = 0; i < n; i++) {
        float* b = boxes + 5 * i;
        b[0] = rand() % 50; b[1] = rand() % 50; b[2] = b[0] + 20; b[3] = b[1] + 15; b[4] = 1;
    }
    overlapMask<<<dim3(2, 2), threadsPerBlock>>>(n, boxes, mask);
    cudaDeviceSynchronize();
    printf("%llx %llx\n", mask[0], mask[1]);
}
