// Scales an RGBA image down, blending four neighbours.
#include <cstdio>

__device__ float4 widen(uchar4 p) { return make_float4(p.x, p.y, p.z, p.w); }
__device__ float4 lerp(float4 a, float4 b, float t) {
    return make_float4(a.x + t * (b.x - a.x), a.y + t * (b.y - a.y), a.z + t * (b.z - a.z), a.w + t * (b.w - a.w));
}

__global__ void resize(const uchar4* src, int2 from, uchar4* dst, int2 to, float scale) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= to.x || y >= to.y) return;
    float fx = x * scale, fy = y * scale;
    int x0 = (int)floorf(fx), y0 = (int)floorf(fy);
    int x1 = min(x0 + 1, from.x - 1), y1 = min(y0 + 1, from.y - 1);
    float4 top = lerp(widen(src[y0 * from.x + x0]), widen(src[y0 * from.x + x1]), fx - x0);
    float4 bottom = lerp(widen(src[y1 * from.x + x0]), widen(src[y1 * from.x + x1]), fx - x0);
    float4 c = lerp(top, bottom, fy - y0);
    dst[y * to.x + x] = make_uchar4(c.x, c.y, c.z, 255);
}

int main() {
    int2 from = {100, 60}, to = {40, 24};
    uchar4 *src, *dst;
    cudaMallocManaged(&src, from.x * from.y * sizeof(uchar4));
    cudaMallocManaged(&dst, to.x * to.y * sizeof(uchar4));
    for (int i = 0; i < from.x * from.y; i++) src[i] = make_uchar4(i % 256, i / 100, i * 7 % 256, 255);
    resize<<<dim3(2, 3), dim3(32, 8)>>>(src, from, dst, to, 2.5f);
    cudaDeviceSynchronize();
    int sum = 0;
    for (int i = 0; i < to.x * to.y; i++) sum += dst[i].x + dst[i].y + dst[i].z;
    printf("sum %d\n", sum);
}
