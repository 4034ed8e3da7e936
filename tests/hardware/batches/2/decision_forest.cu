// Each thread walks one sample down several trees.
#include <cstdio>
#include <cstdlib>

struct __align__(16) Node { int feature; float threshold; int left, right; };

__global__ void predict(const Node* nodes, int nodesPerTree, int trees, const float* samples, int features, float* out, int n) {
    int s = blockIdx.x * blockDim.x + threadIdx.x;
    if (s >= n) return;
    float sum = 0;
    for (int t = 0; t < trees; t++) {
        const Node* tree = nodes + t * nodesPerTree;
        Node node = tree[0];
        while (node.feature >= 0)
            node = tree[samples[s * features + node.feature] < node.threshold ? node.left : node.right];
        sum += node.threshold;
    }
    out[s] = sum / trees;
}

int main() {
    const int trees = 3, size = 31, features = 10, n = 300;
    Node* nodes;
    float *samples, *out;
    cudaMallocManaged(&nodes, trees * size * sizeof(Node));
    cudaMallocManaged(&samples, n * features * sizeof(float));
    cudaMallocManaged(&out, n * sizeof(float));
    for (int i = 0; i < trees * size; i++) {
        int k = i % size;
        nodes[i].feature = k < size / 2 && (k < 3 || i % 5) ? rand() % features : -1;
        nodes[i].threshold = 30 + rand() % 40;
        nodes[i].left = 2 * k + 1;
        nodes[i].right = 2 * k + 2;
    }
    for (int i = 0; i < n * features; i++) samples[i] = rand() % 100;
    predict<<<3, 128>>>(nodes, size, trees, samples, features, out, n);
    cudaDeviceSynchronize();
    printf("%.2f %.2f\n", out[0], out[n - 1]);
}
