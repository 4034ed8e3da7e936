// Casts one ray for each pixel at a few spheres in global memory.
#include <cstdio>
#define SPHERES 6
#define DIM 48

struct Sphere {
    float r, g, b, radius, x, y, z;
    __device__ float hit(float ox, float oy) const {
        float dx = ox - x, dy = oy - y;
        if (dx * dx + dy * dy < radius * radius) return sqrtf(radius * radius - dx * dx - dy * dy) + z;
        return -1e10f;
    }
};

__global__ void trace(const Sphere* s, float3* image) {
    int x = threadIdx.x + blockIdx.x * blockDim.x, y = threadIdx.y + blockIdx.y * blockDim.y;
    float3 colour = {0, 0, 0};
    float nearest = -1e10f;
    for (int i = 0; i < SPHERES; i++) {
        float t = s[i].hit(x, y);
        if (t > nearest) {
            colour = make_float3(s[i].r, s[i].g, s[i].b);
            nearest = t;
        }
    }
    image[x + y * DIM] = colour;
}

int main() {
    Sphere* s;
    float3* image;
    cudaMallocManaged(&s, SPHERES * sizeof(Sphere));
    cudaMallocManaged(&image, DIM * DIM * sizeof(float3));
    for (int i = 0; i < SPHERES; i++) s[i] = {1.f * i, 2, 3, 5.5f + i, 8.f * i, 40.f - 6 * i, 20.f * (i % 3)};
    trace<<<dim3(DIM / 16, DIM / 16), dim3(16, 16)>>>(s, image);
    cudaDeviceSynchronize();
    float red = 0;
    for (int i = 0; i < DIM * DIM; i++) red += image[i].x;
    printf("red %.0f\n", red);
}
