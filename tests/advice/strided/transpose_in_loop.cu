#include "../buffers.h"

#define TILE_DIM 32
#define BLOCK_ROWS 8
const int SIDE = 128;

__global__ void transposeNaive(float *odata, const float *idata)
{
  int x = blockIdx.x * TILE_DIM + threadIdx.x;
  int y = blockIdx.y * TILE_DIM + threadIdx.y;
  int width = gridDim.x * TILE_DIM;

  for (int j = 0; j < TILE_DIM; j += BLOCK_ROWS)
    odata[x*width + (y+j)] = idata[(y+j)*width + x];  // => strided
}

int main() {
    float *in = random_buffer<float>(SIDE * SIDE);
    float *out = random_buffer<float>(SIDE * SIDE);
    dim3 dimGrid(SIDE / TILE_DIM, SIDE / TILE_DIM, 1), dimBlock(TILE_DIM, BLOCK_ROWS, 1);
    transposeNaive<<<dimGrid, dimBlock>>>(out, in);
    print_checksum(out, SIDE * SIDE);
}
