// A checksum for each packet, with the table copied to shared memory.
#include <cstdint>
#include <iostream>

__global__ void crc32(const uint8_t* data, const uint32_t* starts, const uint32_t* g_table, uint32_t* out, int packets) {
    __shared__ uint32_t table[256];
    for (int i = threadIdx.x; i < 256; i += blockDim.x) table[i] = g_table[i];
    __syncthreads();
    int p = blockIdx.x * blockDim.x + threadIdx.x;
    if (p >= packets) return;
    uint32_t crc = 0xFFFFFFFFu;
    const uint8_t* end = data + starts[p + 1];
    for (const uint8_t* byte = data + starts[p]; byte != end; ++byte) crc = table[(crc ^ *byte) & 0xFF] ^ (crc >> 8);
    out[p] = ~crc;
}

int main() {
    const int packets = 150;
    uint32_t *starts, *table, *out;
    uint8_t* data;
    cudaMallocManaged(&starts, (packets + 1) * 4);
    cudaMallocManaged(&table, 1024);
    cudaMallocManaged(&out, packets * 4);
    starts[0] = 0;
    for (int p = 0; p < packets; p++) starts[p + 1] = starts[p] + 10 + p * 5 % 17;
    cudaMallocManaged(&data, starts[packets]);
    for (uint32_t i = 0; i < starts[packets]; i++) data[i] = i * i >> 3;
    for (uint32_t i = 0; i < 256; i++) {
        uint32_t c = i;
        for (int k = 0; k < 8; k++) c = c & 1 ? 0xEDB88320u ^ (c >> 1) : c >> 1;
        table[i] = c;
    }
    crc32<<<3, 64>>>(data, starts, table, out, packets);
    cudaDeviceSynchronize();
    std::cout << std::hex << out[0] << " " << out[packets - 1] << std::endl;
}
