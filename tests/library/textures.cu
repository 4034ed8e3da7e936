// Texture objects over linear memory and over arrays.
#include <cstdio>

__global__ void fetch(cudaTextureObject_t linear, cudaTextureObject_t point, cudaTextureObject_t blended) {
    printf("%d %d\n", tex1Dfetch<int2>(linear, 1).y, tex1Dfetch<int2>(linear, 9).y);
    printf("%g %g\n", tex2D<float>(point, 1.5f, 1.5f), tex2D<float>(point, -3, 7));
    printf("%g %g\n", tex2D<float>(blended, 0.5f, 0.5f), tex2D<float>(blended, 1.125f, 0.25f));
}

cudaTextureObject_t create(cudaResourceDesc resource, cudaTextureDesc sampling) {
    cudaTextureObject_t object;
    cudaCreateTextureObject(&object, &resource, &sampling, NULL);
    return object;
}

int main() {
    const int pairs[] = {1, 2, 3, 4};
    cudaResourceDesc linear = {cudaResourceTypeLinear};
    cudaMalloc(&linear.res.linear.devPtr, sizeof pairs);
    cudaMemcpy(linear.res.linear.devPtr, pairs, sizeof pairs, cudaMemcpyHostToDevice);
    linear.res.linear.desc = cudaCreateChannelDesc<int2>();
    linear.res.linear.sizeInBytes = sizeof pairs;

    const float image[2][4] = {{1, 2, 3, 4}, {5, 6, 7, 8}};
    cudaResourceDesc tiled = {cudaResourceTypeArray};
    cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
    cudaMallocArray(&tiled.res.array.array, &format, 4, 2);
    cudaMemcpy2DToArray(tiled.res.array.array, 0, 0, image, 16, 16, 2, cudaMemcpyHostToDevice);

    cudaTextureDesc plain = {}, filtered = {};
    filtered.filterMode = cudaFilterModeLinear;
    filtered.normalizedCoords = 1;
    fetch<<<1, 1>>>(create(linear, plain), create(tiled, plain), create(tiled, filtered));
    puts(cudaGetErrorString(cudaDeviceSynchronize()));
}
