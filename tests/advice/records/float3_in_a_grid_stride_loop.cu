#include <cstdio>
#include <vector>

const int N = 4096;

__global__ void drift(float3 *position, const float3 *velocity, int n) {
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x) {
        position[i].x += velocity[i].x;  // => array-of-structs
        position[i].y += velocity[i].y;  // => array-of-structs
        position[i].z += velocity[i].z;  // => array-of-structs
    }
}

int main() {
    std::vector<float3> host(N);
    for (int i = 0; i < N; i++) host[i] = make_float3(i, i % 3, i % 7);
    float3 *position, *velocity;
    cudaMalloc(&position, N * sizeof(float3));
    cudaMalloc(&velocity, N * sizeof(float3));
    cudaMemcpy(position, host.data(), N * sizeof(float3), cudaMemcpyHostToDevice);
    cudaMemcpy(velocity, host.data(), N * sizeof(float3), cudaMemcpyHostToDevice);
    drift<<<4, 256>>>(position, velocity, N);
    cudaMemcpy(host.data(), position, N * sizeof(float3), cudaMemcpyDeviceToHost);
    double total = 0;
    for (const float3 &p : host) total += p.x + 2 * p.y + 3 * p.z;
    printf("%.0f\n", total);
}
