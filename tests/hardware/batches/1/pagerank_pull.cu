// PageRank by pulling from in-neighbours, a warp to a vertex.
#include <cooperative_groups.h>
#include <cstdio>
#include <vector>
namespace cg = cooperative_groups;

__global__ void pull(int n, const int* __restrict__ start, const int* __restrict__ sources,
                     const int* __restrict__ degree, const float* rank, float* next) {
    auto warp = cg::tiled_partition<32>(cg::this_thread_block());
    int v = blockIdx.x * warp.meta_group_size() + warp.meta_group_rank();
    if (v >= n) return;
    float sum = 0;
    for (int e = start[v] + warp.thread_rank(); e < start[v + 1]; e += warp.size()) {
        int u = sources[e];
        sum += rank[u] / degree[u];
    }
    for (int offset = warp.size() / 2; offset > 0; offset /= 2) sum += warp.shfl_down(sum, offset);
    if (warp.thread_rank() == 0) next[v] = 0.15f / n + 0.85f * sum;
}

template <typename T> T* copyOf(const std::vector<T>& v) {
    T* p = nullptr;
    cudaMalloc(reinterpret_cast<void**>(&p), sizeof(T) * v.size());
    cudaMemcpy(p, v.data(), sizeof(T) * v.size(), cudaMemcpyDefault);
    return p;
}

int main() {
    const int n = 130;
    std::vector<int> start(1, 0), sources, degree(n);
    for (int v = 0; v < n; ++v) {
        for (int u = 0; u < n; u += 1 + v % 7) {
            sources.push_back(u);
            ++degree[u];
        }
        start.push_back(static_cast<int>(sources.size()));
    }
    std::vector<float> rank(n, 1.0f / n);
    float *a = copyOf(rank), *b = copyOf(rank);
    pull<<<(n + 3) / 4, 128>>>(n, copyOf(start), copyOf(sources), copyOf(degree), a, b);
    cudaMemcpy(rank.data(), b, n * sizeof(float), cudaMemcpyDeviceToHost);
    printf("%.6f %.6f\n", rank[0], rank[6]);
}
