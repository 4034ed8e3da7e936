// Pair forces from a list of neighbours, with positions as float4.
#include <cstdio>

__global__ void forces(const float4* __restrict__ pos, const int* __restrict__ counts, const int* __restrict__ neighbours,
                       float3* __restrict__ force, int n, float cutoff2) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    const float4 me = pos[i];
    float3 f = make_float3(0, 0, 0);
    for (int k = 0; k < counts[i]; ++k) {
        const float4 other = pos[neighbours[k * n + i]];
        const float dx = me.x - other.x, dy = me.y - other.y, dz = me.z - other.z;
        const float r2 = dx * dx + dy * dy + dz * dz;
        if (r2 > cutoff2) continue;
        const float scale = 1.0f / (r2 + 1.0f);
        f.x += dx * scale; f.y += dy * scale; f.z += dz * scale;
    }
    force[i] = f;
}

int main() {
    const int n = 500, most = 12;
    float4* pos; float3* force; int *counts, *neighbours;
    cudaMallocManaged(&pos, n * sizeof *pos);
    cudaMallocManaged(&force, n * sizeof *force);
    cudaMallocManaged(&counts, n * sizeof *counts);
    cudaMallocManaged(&neighbours, n * most * sizeof *neighbours);
    for (int i = 0; i < n; ++i) {
        pos[i] = make_float4(i % 8, i / 8 % 8, i / 64, 1);
        counts[i] = 5 + i * 7 % 8;
        for (int k = 0; k < most; ++k) neighbours[k * n + i] = (i + 1 + k * k * (1 + i % 3)) % n;
    }
    forces<<<(n + 95) / 96, 96>>>(pos, counts, neighbours, force, n, 30.5f);
    cudaDeviceSynchronize();
    double total = 0;
    for (int i = 0; i < n; ++i) total += force[i].x * force[i].x + force[i].y * force[i].y + force[i].z * force[i].z;
    printf("%.3f\n", total);
}
