// Generated from here on: each kernel is launched once, on made-up data.
namespace made_up {
char* buffer(size_t bytes) {
    char* start;
    cudaMalloc(&start, bytes);
    cudaMemset(start, 0, bytes);
    return start;
}

template <class Value> void put(void* to, size_t offset, Value value) {
    cudaMemcpy((char*)to + offset, &value, sizeof value, cudaMemcpyDefault);
}

template <class Value, class Rule>
void fill(void* to, size_t offset, size_t stride, unsigned count, Rule rule) {
    size_t bytes = offset + (count - 1) * stride + sizeof(Value);
    char* copy = (char*)malloc(bytes);
    cudaMemcpy(copy, to, bytes, cudaMemcpyDefault);
    for (unsigned i = 0; i < count; i++) *(Value*)(copy + offset + i * stride) = (Value)rule(i, count);
    cudaMemcpy(to, copy, bytes, cudaMemcpyDefault);
    free(copy);
}

void repeat(void* start, size_t filled, size_t bytes) {
    for (; filled < bytes; filled *= 2) {
        size_t left = bytes - filled;
        cudaMemcpy((char*)start + filled, start, left < filled ? left : filled, cudaMemcpyDefault);
    }
}

template <class Texel> cudaTextureObject_t blank_texture(bool is_linear) {
    cudaResourceDesc memory = {};
    memory.resType = is_linear ? cudaResourceTypeLinear : cudaResourceTypePitch2D;
    if (is_linear) memory.res.linear = {buffer(1 << 20), cudaCreateChannelDesc<Texel>(), 1 << 20};
    else memory.res.pitch2D = {buffer(1 << 20), cudaCreateChannelDesc<Texel>(), 256, 256, 4096};
    cudaTextureDesc sampling = {};
    cudaTextureObject_t object;
    cudaCreateTextureObject(&object, &memory, &sampling, nullptr);
    return object;
}

unsigned noise(unsigned i) {
    i = (i + made_up_seed) * 2654435761u;
    return (i ^ i >> 15) * 2246822519u >> 12;
}

// Steps through a permutation of the next power of two until it lands in range.
unsigned random(unsigned i, unsigned, unsigned range) {
    unsigned mask = range > 1 ? ~0u >> __builtin_clz(range - 1) : 0, salt = i / range * 40503u + made_up_seed;
    i %= range;
    do {
        i = (i * 2654435761u + salt) & mask;
        i = ((i ^ i >> 5) * 2246822519u) & mask;
        i = ((i ^ i >> 7) * 3266489917u) & mask;
    } while (i >= range);
    return i;
}

unsigned identity(unsigned i, unsigned, unsigned range) { return i % range; }

unsigned sorted(unsigned i, unsigned count, unsigned range) {
    return (2ull * i + noise(i) % 3) * range / (2ull * count + 1);
}

unsigned local(unsigned i, unsigned count, unsigned range) {
    return (i - i % 128 + random(i, count, 128)) % range;
}

template <int Count> struct List { double values[Count]; };
template <int Count> double listed(unsigned i, const List<Count>& list) { return list.values[i % Count]; }
}
