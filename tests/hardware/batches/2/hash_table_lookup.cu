// Looks keys up in an open-addressed table, probing until a hit or an empty slot.
#include <cstdint>
#include <cstdio>

struct KeyValue { uint32_t key, value; };
const uint32_t kCapacity = 2048, kEmpty = 0xffffffff;

__host__ __device__ uint32_t slotOf(uint32_t k) {
    k ^= k >> 16; k *= 0x85ebca6b; k ^= k >> 13;
    return k & (kCapacity - 1);
}

__global__ void lookup(const KeyValue* table, KeyValue* queries, unsigned count) {
    unsigned id = blockIdx.x * blockDim.x + threadIdx.x;
    if (id < count) {
        uint32_t key = queries[id].key, slot = slotOf(key);
        while (true) {
            if (table[slot].key == key) {
                queries[id].value = table[slot].value;
                return;
            }
            if (table[slot].key == kEmpty) {
                queries[id].value = kEmpty;
                return;
            }
            slot = (slot + 1) & (kCapacity - 1);
        }
    }
}

int main() {
    KeyValue *table, *queries;
    const unsigned count = 800;
    cudaMallocManaged(&table, kCapacity * sizeof(KeyValue));
    cudaMallocManaged(&queries, count * sizeof(KeyValue));
    for (uint32_t i = 0; i < kCapacity; i++) table[i] = {kEmpty, 0};
    for (uint32_t k = 0; k < 1000; k++) {
        uint32_t slot = slotOf(3 * k);
        while (table[slot].key != kEmpty) slot = (slot + 1) % kCapacity;
        table[slot] = {3 * k, k};
    }
    for (unsigned i = 0; i < count; i++) queries[i].key = 2 * i;
    lookup<<<(count + 255) / 256, 256>>>(table, queries, count);
    cudaDeviceSynchronize();
    unsigned hits = 0;
    for (unsigned i = 0; i < count; i++) hits += queries[i].value != kEmpty;
    printf("%u hits\n", hits);
}
