// SAXPY with events around it, and a version that handles four elements at a time.
#include <stdio.h>
#include <stdlib.h>
#include <math.h>

__global__
void saxpy(int n, float a, float *x, float *y)
{
  int i = blockIdx.x*blockDim.x + threadIdx.x;
  if (i < n) y[i] = a*x[i] + y[i];
}

__global__
void saxpy4(int n, float a, float *x, float *y)
{
  int i = 4 * (blockIdx.x*blockDim.x + threadIdx.x);
  if (i + 3 < n) {
    y[i]   += a*x[i];
    y[i+1] += a*x[i+1];
    y[i+2] += a*x[i+2];
    y[i+3] += a*x[i+3];
  } else {
    for (; i < n; i++) y[i] += a*x[i];
  }
}

int main(void)
{
  int N = 6003;
  float *x = (float*)malloc(N*sizeof(float)), *y = (float*)calloc(N, sizeof(float)), *d_x, *d_y;
  cudaMalloc(&d_x, N*sizeof(float));
  cudaMalloc(&d_y, N*sizeof(float));
  for (int i = 0; i < N; i++) x[i] = 1.0f;
  cudaEvent_t start, stop;
  cudaEventCreate(&start);
  cudaEventCreate(&stop);
  cudaMemcpy(d_x, x, N*sizeof(float), cudaMemcpyHostToDevice);
  cudaMemcpy(d_y, y, N*sizeof(float), cudaMemcpyHostToDevice);
  cudaEventRecord(start);
  saxpy<<<(N+511)/512, 512>>>(N, 2.0f, d_x, d_y);
  saxpy4<<<(N+1023)/1024, 256>>>(N, 2.0f, d_x, d_y);
  cudaEventRecord(stop);
  cudaMemcpy(y, d_y, N*sizeof(float), cudaMemcpyDeviceToHost);
  float milliseconds = 0, maxError = 0.0f;
  cudaEventElapsedTime(&milliseconds, start, stop);
  for (int i = 0; i < N; i++) maxError = fmax(maxError, fabs(y[i]-4.0f));
  printf("Max error: %f\n", maxError);
}
