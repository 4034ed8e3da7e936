#include <cstdio>

#define COUNT 4096

struct Cell {
    float density, pressure, temperature, vx, vy;
};

__global__ void initialise(Cell *cells) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    cells[i] = Cell{1.0f + i % 3, 2, 300.0f + i % 11, 0, 0};  // => array-of-structs
}

__global__ void ideal_gas(Cell *cells, float *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = cells[i].density * cells[i].temperature;
}

int main() {
    Cell *cells;
    float *out, host[COUNT];
    cudaMalloc(&cells, COUNT * sizeof(Cell));
    cudaMalloc(&out, COUNT * sizeof(float));
    initialise<<<COUNT / 256, 256>>>(cells);
    ideal_gas<<<COUNT / 256, 256>>>(cells, out);
    cudaMemcpy(host, out, sizeof(host), cudaMemcpyDeviceToHost);
    printf("%.0f %.0f\n", host[7], host[COUNT - 1]);
}
