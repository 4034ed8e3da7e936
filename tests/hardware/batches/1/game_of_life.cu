// Conway's game on a torus, with two boards that swap.
#include <cstdio>
#include <cstdlib>
#include <utility>

__global__ void step(const char* board, char* next, int size) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= size || y >= size) return;
    int alive = 0;
    for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++) {
            if (dx == 0 && dy == 0) continue;
            alive += board[((y + dy + size) % size) * size + (x + dx + size) % size];
        }
    next[y * size + x] = alive == 3 || (alive == 2 && board[y * size + x]);
}

int main() {
    const int size = 50;
    char cells[size * size], *a, *b;
    for (char& cell : cells) cell = rand() % 3 == 0;
    cudaMalloc(&a, sizeof cells);
    cudaMalloc(&b, sizeof cells);
    cudaMemcpy(a, cells, sizeof cells, cudaMemcpyHostToDevice);
    for (int generation = 0; generation < 3; generation++) {
        step<<<dim3(4, 4), dim3(16, 16)>>>(a, b, size);
        std::swap(a, b);
    }
    cudaMemcpy(cells, a, sizeof cells, cudaMemcpyDeviceToHost);
    int population = 0;
    for (char cell : cells) population += cell;
    printf("population %d\n", population);
}
