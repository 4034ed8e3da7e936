// Ranks a linked list by pointer jumping, from one pair of arrays into the other.
#include <stdio.h>

typedef struct node { int next; int rank; } node_t;

__global__ void jump(const node_t *in, node_t *out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    out[i] = in[i];
    if (in[i].next != -1) {
        out[i].rank += in[in[i].next].rank;
        out[i].next = in[in[i].next].next;
    }
}

int main() {
    const int n = 701;
    node_t *list[2];
    cudaMallocManaged(&list[0], n * sizeof(node_t));
    cudaMallocManaged(&list[1], n * sizeof(node_t));
    for (int k = 0; k < n; k++) {
        node_t *p = &list[0][k * 97 % n];
        p->next = k % 20 == 19 || k == n - 1 ? -1 : (k + 1) * 97 % n;
        p->rank = p->next != -1;
    }
    for (int round = 0; round < 4; round++) jump<<<3, 256>>>(list[round & 1], list[~round & 1], n);
    cudaDeviceSynchronize();
    printf("%d %d\n", list[0][0].rank, list[0][500].rank);
}
