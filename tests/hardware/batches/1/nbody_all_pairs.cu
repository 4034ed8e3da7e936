// All-pairs gravity on an array of structs, with no tiling.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#define SOFTENING 1e-2f

typedef struct { float x, y, z, vx, vy, vz; } Body;

__global__ void bodyForce(Body *p, float dt, int n) {
  int i = blockDim.x * blockIdx.x + threadIdx.x;
  if (i < n) {
    float Fx = 0.0f; float Fy = 0.0f; float Fz = 0.0f;
    for (int j = 0; j < n; j++) {
      float dx = p[j].x - p[i].x;
      float dy = p[j].y - p[i].y;
      float dz = p[j].z - p[i].z;
      float invDist = rsqrtf(dx*dx + dy*dy + dz*dz + SOFTENING);
      float invDist3 = invDist * invDist * invDist;
      Fx += dx * invDist3; Fy += dy * invDist3; Fz += dz * invDist3;
    }
    p[i].vx += dt*Fx; p[i].vy += dt*Fy; p[i].vz += dt*Fz;
  }
}

int main() {
  int n = 150, bytes = n * sizeof(Body);
  float *buf = (float*)malloc(bytes), *d_buf;
  for (int i = 0; i < 6 * n; i++) buf[i] = 2.0f * (rand() / (float)RAND_MAX) - 1.0f;
  cudaMalloc(&d_buf, bytes);
  cudaMemcpy(d_buf, buf, bytes, cudaMemcpyHostToDevice);
  bodyForce<<<(n + 63) / 64, 64>>>((Body*)d_buf, 0.01f, n);
  cudaMemcpy(buf, d_buf, bytes, cudaMemcpyDeviceToHost);
  Body *p = (Body*)buf;
  double energy = 0;
  for (int i = 0; i < n; i++) energy += p[i].vx * p[i].vx + p[i].vy * p[i].vy + p[i].vz * p[i].vz;
  printf("energy %.3f\n", energy);
}
