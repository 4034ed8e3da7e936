// Encrypts 64-bit blocks in place, with the key read from global memory.
#include <stdint.h>
#include <stdio.h>

__device__ void encipher(unsigned rounds, uint32_t v[2], uint32_t const key[4]) {
    uint32_t v0 = v[0], v1 = v[1], sum = 0, delta = 0x9E3779B9;
    for (unsigned i = 0; i < rounds; i++) {
        v0 += (((v1 << 4) ^ (v1 >> 5)) + v1) ^ (sum + key[sum & 3]);
        sum += delta;
        v1 += (((v0 << 4) ^ (v0 >> 5)) + v0) ^ (sum + key[(sum >> 11) & 3]);
    }
    v[0] = v0; v[1] = v1;
}

extern "C" __global__ void encrypt(uint32_t *data, const uint32_t *key, size_t blocks) {
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < blocks) encipher(16, data + 2 * i, key);
}

int main() {
    const size_t blocks = 777;
    uint32_t *data, *key;
    cudaMallocManaged((void **)&data, blocks * 8);
    cudaMallocManaged((void **)&key, 16);
    for (size_t i = 0; i < 2 * blocks; i++) data[i] = i;
    for (int i = 0; i < 4; i++) key[i] = 0x01234567u * (i + 1);
    encrypt<<<(blocks + 191) / 192, 192>>>(data, key, blocks);
    cudaDeviceSynchronize();
    printf("%08X %08X\n", data[0], data[2 * blocks - 1]);
}
