// Breadth-first search in which each unvisited vertex looks for a neighbour on the frontier.
#include <cstdio>
#include <vector>

struct Graph { int vertices; int* offsets; int* edges; };

__global__ void visit(Graph g, const int* level, int* nextLevel, int depth, int* changed) {
    int v = blockIdx.x * blockDim.x + threadIdx.x;
    if (v >= g.vertices) return;
    nextLevel[v] = level[v];
    if (level[v] != -1) return;
    for (int e = g.offsets[v]; e < g.offsets[v + 1]; e++) {
        if (level[g.edges[e]] == depth) {
            nextLevel[v] = depth + 1;
            *changed = 1;
            break;
        }
    }
}

int* toDevice(const std::vector<int>& v) {
    int* p;
    cudaMalloc(&p, v.size() * sizeof(int));
    cudaMemcpy(p, v.data(), v.size() * sizeof(int), cudaMemcpyHostToDevice);
    return p;
}

int main() {
    const int n = 600;
    std::vector<int> offsets{0}, edges, level(n, -1);
    for (int v = 0; v < n; v++) {
        for (int k = 1; k <= 4 + v % 9; k++) edges.push_back((v * k * 7 + k * k) % n);
        offsets.push_back(edges.size());
    }
    level[1] = 0;
    Graph g{n, toDevice(offsets), toDevice(edges)};
    int *a = toDevice(level), *b = toDevice(level), *d_changed = toDevice({0});
    int depth = 0, changed;
    do {
        cudaMemset(d_changed, 0, sizeof(int));
        visit<<<(n + 127) / 128, 128>>>(g, a, b, depth++, d_changed);
        cudaMemcpy(&changed, d_changed, sizeof(int), cudaMemcpyDeviceToHost);
        std::swap(a, b);
    } while (changed && depth < 5);
    cudaMemcpy(level.data(), a, n * sizeof(int), cudaMemcpyDeviceToHost);
    int reached = 0;
    for (int l : level) reached += l >= 0;
    printf("reached %d vertices in %d steps\n", reached, depth);
}
