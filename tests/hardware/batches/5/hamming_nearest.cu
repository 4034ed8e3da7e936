// The nearest binary descriptor, with the query in registers.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

__global__ void nearest(const uint4* queries, const uint4* train, int count, int* match) {
    __shared__ uint4 tile[32];
    uint4 q = queries[blockIdx.x * blockDim.x + threadIdx.x];
    int best = 999, at = 0;
    for (int base = 0; base < count; base += 32) {
        __syncthreads();
        if (threadIdx.x < 32 && base + threadIdx.x < count) tile[threadIdx.x] = train[base + threadIdx.x];
        __syncthreads();
        for (int j = 0; j < min(32, count - base); j++) {
            int d = __popc(q.x ^ tile[j].x) + __popc(q.y ^ tile[j].y) + __popc(q.z ^ tile[j].z) + __popc(q.w ^ tile[j].w);
            if (d < best) { best = d; at = base + j; }
        }
    }
    match[blockIdx.x * blockDim.x + threadIdx.x] = at;
}

template <class T, class F> T* filled(int n, F value) {
    std::vector<T> host(n);
    for (int i = 0; i < n; i++) host[i] = value(i);
    T* device;
    cudaMalloc(&device, n * sizeof(T));
    cudaMemcpy(device, host.data(), n * sizeof(T), cudaMemcpyHostToDevice);
    return device;
}

template <class T> void show(const char* name, const T* device, int n) {
    std::vector<T> host(n);
    cudaMemcpy(host.data(), device, n * sizeof(T), cudaMemcpyDeviceToHost);
    double sum = 0;
    for (int i = 0; i < n; i++) sum += (double)host[i] * (i % 17 + 1);
    printf("%s %.6e\n", name, sum);
}

int main() {
    unsigned* queries = filled<unsigned>(4*192, [](int i) { return i * 2654435761u; });
    unsigned* train = filled<unsigned>(4*75, [](int i) { return i * i * 40503u; });
    int* match = filled<int>(192, [](int i) { return 0; });
    nearest<<<3, 64>>>((uint4*)queries, (uint4*)train, 75, match);
    show("match", match, 192);
    return 0;
}
