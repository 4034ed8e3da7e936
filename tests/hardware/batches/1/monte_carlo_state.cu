// Estimates pi with a generator whose state lives in global memory.
#include <cstdint>
#include <cstdio>

struct Rng { uint32_t x, y, z, w; };

__device__ uint32_t next(Rng* s) {
    uint32_t t = s->x ^ (s->x << 11);
    s->x = s->y;
    s->y = s->z;
    s->z = s->w;
    return s->w = s->w ^ (s->w >> 19) ^ t ^ (t >> 8);
}

__global__ void seed(Rng* states) {
    uint32_t id = threadIdx.x + blockIdx.x * blockDim.x;
    states[id] = Rng{id * 2654435761u + 1, 362436069u, 521288629u, id ^ 88675123u};
}

__global__ void throwDarts(Rng* states, unsigned long long* hits, int darts) {
    int id = threadIdx.x + blockIdx.x * blockDim.x;
    unsigned long long inside = 0;
    for (int i = 0; i < darts; i++) {
        uint32_t x = next(&states[id]) >> 17;
        uint32_t y = next(&states[id]) >> 17;
        inside += x * x + y * y < (1u << 30);
    }
    hits[id] = inside;
}

int main() {
    const int threads = 512, darts = 25;
    Rng* states;
    unsigned long long *d_hits, hits[threads], total = 0;
    cudaMalloc(&states, threads * sizeof(Rng));
    cudaMalloc(&d_hits, sizeof hits);
    seed<<<4, 128>>>(states);
    throwDarts<<<4, 128>>>(states, d_hits, darts);
    cudaMemcpy(hits, d_hits, sizeof hits, cudaMemcpyDeviceToHost);
    for (auto h : hits) total += h;
    printf("pi is about %.4f\n", 4.0 * total / (threads * darts));
}
