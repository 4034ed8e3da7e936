// One thread multiplies one pair of 3x3 matrices.
#include <array>
#include <cstdio>
#include <vector>

struct Mat3 { float m[3][3]; };

__global__ void multiplyInPlace(const Mat3* a, const Mat3* b, Mat3* c, int count) {
    int n = blockIdx.x * blockDim.x + threadIdx.x;
    if (n >= count) return;
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++) {
            float sum = 0;
            for (int k = 0; k < 3; k++) sum += a[n].m[i][k] * b[n].m[k][j];
            c[n].m[i][j] = sum;
        }
}

__global__ void multiplyCopies(const Mat3* a, const Mat3* b, Mat3* c, int count) {
    int n = blockIdx.x * blockDim.x + threadIdx.x;
    if (n >= count) return;
    Mat3 left = a[n];
    Mat3 right = b[n];
    Mat3 product{};
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++)
            for (int k = 0; k < 3; k++) product.m[i][j] += left.m[i][k] * right.m[k][j];
    c[n] = product;
}

int main() {
    const int count = 200;
    std::array<Mat3*, 3> m;
    for (auto& p : m) cudaMallocManaged(&p, count * sizeof(Mat3));
    for (int i = 0; i < count * 9; i++) m[0][i / 9].m[i / 3 % 3][i % 3] = m[1][i / 9].m[i % 3][i / 3 % 3] = i % 4;
    multiplyInPlace<<<2, 128>>>(m[0], m[1], m[2], count);
    multiplyCopies<<<2, 128>>>(m[2], m[1], m[0], count);
    cudaDeviceSynchronize();
    printf("%g %g\n", m[2][7].m[1][2], m[0][199].m[2][2]);
}
