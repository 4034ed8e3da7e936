// Counts triangles by intersecting the sorted neighbour lists of each edge's ends.
#include <iostream>
#include <vector>

__global__ void countTriangles(const int2* edges, int m, const int* start, const int* adjacent, int* counts) {
    int e = blockIdx.x * blockDim.x + threadIdx.x;
    if (e >= m) return;
    int u = edges[e].x, v = edges[e].y;
    int i = start[u], iEnd = start[u + 1], j = start[v], jEnd = start[v + 1], found = 0;
    while (i < iEnd && j < jEnd) {
        int a = adjacent[i], b = adjacent[j];
        found += a == b;
        if (a <= b) i++;
        if (a >= b) j++;
    }
    counts[e] = found;
}

template <class T> class DeviceArray {
    T* ptr_ = nullptr;
    size_t size_;
public:
    explicit DeviceArray(const std::vector<T>& v) : size_(v.size()) {
        cudaMalloc(&ptr_, size_ * sizeof(T));
        cudaMemcpy(ptr_, v.data(), size_ * sizeof(T), cudaMemcpyHostToDevice);
    }
    DeviceArray(const DeviceArray&) = delete;
    ~DeviceArray() { cudaFree(ptr_); }
    T* get() const { return ptr_; }
    std::vector<T> download() const {
        std::vector<T> v(size_);
        cudaMemcpy(v.data(), ptr_, size_ * sizeof(T), cudaMemcpyDeviceToHost);
        return v;
    }
};

int main() {
    const int n = 90;
    std::vector<int2> edges;
    std::vector<int> start = {0}, adjacent;
    for (int u = 0; u < n; u++) {
        for (int v = u + 1; v < n; v++)
            if ((u * 31 + v * v) % 7 == 0) { edges.push_back(make_int2(u, v)); adjacent.push_back(v); }
        start.push_back(adjacent.size());
    }
    int m = edges.size(), total = 0;
    DeviceArray<int2> d_edges(edges);
    DeviceArray<int> d_start(start), d_adjacent(adjacent), d_counts(adjacent);
    countTriangles<<<(m + 127) / 128, 128>>>(d_edges.get(), m, d_start.get(), d_adjacent.get(), d_counts.get());
    for (int c : d_counts.download()) total += c;
    std::cout << m << " edges, " << total << " triangles\n";
}
