#include <cstdio>
#include <cstdlib>
#define LEN (1 << 12)

struct innerStruct {
    float x;
    float y;
};

void initialInnerStruct(innerStruct *ip, int size) {
    for (int i = 0; i < size; i++) {
        ip[i].x = (float)(rand() & 0xFF);
        ip[i].y = (float)(rand() & 0xFF);
    }
}

__global__ void testInnerStruct(innerStruct *data, innerStruct *result, const int n) {
    unsigned int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        result[i].x = data[i].x + 10.f;  // => array-of-structs
        result[i].y = data[i].y + 20.f;  // => array-of-structs
    }
}

int main() {
    int nElem = LEN;
    size_t nBytes = nElem * sizeof(innerStruct);
    innerStruct *h_A = (innerStruct *)malloc(nBytes), *d_A, *d_C;
    initialInnerStruct(h_A, nElem);
    cudaMalloc((innerStruct **)&d_A, nBytes);
    cudaMalloc((innerStruct **)&d_C, nBytes);
    cudaMemcpy(d_A, h_A, nBytes, cudaMemcpyHostToDevice);
    cudaEvent_t start, stop;
    cudaEventCreate(&start);
    cudaEventCreate(&stop);
    cudaEventRecord(start);
    testInnerStruct<<<nElem / 128, 128>>>(d_A, d_C, nElem);
    cudaEventRecord(stop);
    cudaMemcpy(h_A, d_C, nBytes, cudaMemcpyDeviceToHost);
    printf("%.0f %.0f\n", h_A[5].x, h_A[nElem - 1].y);
}
