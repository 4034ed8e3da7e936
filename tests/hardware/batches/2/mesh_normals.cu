// The normal of each triangle, gathered through an index buffer.
#include <cstdio>

struct Vertex { float3 position; float2 uv; };
inline __device__ float3 operator-(const float3& a, const float3& b) { return make_float3(a.x - b.x, a.y - b.y, a.z - b.z); }
inline __device__ float3 cross(float3 a, float3 b) {
    return make_float3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

__global__ void faceNormals(const Vertex* vertices, const uint3* faces, float4* normals, unsigned count) {
    unsigned f = blockIdx.x * blockDim.x + threadIdx.x;
    if (f >= count) return;
    const uint3 face = faces[f];
    const float3 a = vertices[face.x].position;
    const float3 b = vertices[face.y].position;
    const float3 c = vertices[face.z].position;
    const float3 n = cross(b - a, c - a);
    normals[f].x = n.x;
    normals[f].y = n.y;
    normals[f].z = n.z;
}

int main() {
    const unsigned side = 20, count = 2 * (side - 1) * (side - 1);
    Vertex* vertices;
    uint3* faces;
    float4* normals;
    cudaMallocManaged(&vertices, side * side * sizeof(Vertex));
    cudaMallocManaged(&faces, count * sizeof(uint3));
    cudaMallocManaged(&normals, count * sizeof(float4));
    for (unsigned v = 0; v < side * side; v++) vertices[v].position = make_float3(v % side, v / side, v * v % 5);
    for (unsigned f = 0; f < count; f++) {
        unsigned corner = f / 2 / (side - 1) * side + f / 2 % (side - 1);
        faces[f] = f % 2 ? make_uint3(corner + 1, corner + side + 1, corner + side) : make_uint3(corner, corner + 1, corner + side);
    }
    faceNormals<<<(count + 255) / 256, 256>>>(vertices, faces, normals, count);
    cudaDeviceSynchronize();
    printf("(%g, %g, %g)\n", normals[101].x, normals[101].y, normals[101].z);
}
