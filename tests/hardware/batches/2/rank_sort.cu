// Each thread counts the keys below its own, and stores its record there.
#include <cstdio>
#include <cstdlib>

struct Record { int key; short tag; char flag; };

__global__ void rankSort(const Record* in, Record* out, int n) {
    int i = threadIdx.x + blockDim.x * blockIdx.x;
    if (i < n) {
        int rank = 0;
        for (int j = 0; j < n; j++)
            if (in[j].key < in[i].key || (in[j].key == in[i].key && j < i)) rank++;
        out[rank] = in[i];
    }
}

int main() {
    const int n = 203;
    Record host[n], *in, *out;
    for (int i = 0; i < n; i++) host[i] = {rand() % 500, (short)i, 'x'};
    cudaMalloc(&in, sizeof host);
    cudaMalloc(&out, sizeof host);
    cudaMemcpy(in, host, sizeof host, cudaMemcpyHostToDevice);
    rankSort<<<4, 64>>>(in, out, n);
    cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
    printf("%d (%d) .. %d (%d)\n", host[0].key, host[0].tag, host[n - 1].key, host[n - 1].tag);
}
