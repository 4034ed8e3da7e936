// A GEMM in the style of the polyhedral benchmarks, which accumulates straight into memory.
#include <stdio.h>
#include <stdlib.h>
#define NI 40
#define NJ 48
#define NK 22
typedef float DATA_TYPE;

__global__ void gemm_kernel(int ni, int nj, int nk, DATA_TYPE alpha, DATA_TYPE beta, DATA_TYPE *a, DATA_TYPE *b, DATA_TYPE *c)
{
	int j = blockIdx.x * blockDim.x + threadIdx.x;
	int i = blockIdx.y * blockDim.y + threadIdx.y;

	if ((i < ni) && (j < nj))
	{
		c[i * NJ + j] *= beta;
		int k;
		for(k=0; k < nk; k++)
		{
			c[i * NJ + j] += alpha * a[i * NK + k] * b[k * NJ +j];
		}
	}
}

static DATA_TYPE A[NI][NK], B[NK][NJ], C[NI][NJ];

int main()
{
	for (int i = 0; i < NI; i++) for (int j = 0; j < NK; j++) A[i][j] = ((DATA_TYPE) i*j) / NI;
	for (int i = 0; i < NK; i++) for (int j = 0; j < NJ; j++) B[i][j] = ((DATA_TYPE) i*j + 1) / NJ;
	DATA_TYPE *A_gpu, *B_gpu, *C_gpu;
	cudaMalloc((void **)&A_gpu, sizeof(A));
	cudaMalloc((void **)&B_gpu, sizeof(B));
	cudaMalloc((void **)&C_gpu, sizeof(C));
	cudaMemcpy(A_gpu, A, sizeof(A), cudaMemcpyHostToDevice);
	cudaMemcpy(B_gpu, B, sizeof(B), cudaMemcpyHostToDevice);
	cudaMemcpy(C_gpu, C, sizeof(C), cudaMemcpyHostToDevice);
	dim3 block(32, 8);
	dim3 grid((NJ + block.x - 1) / block.x, (NI + block.y - 1) / block.y);
	gemm_kernel<<< grid, block >>>(NI, NJ, NK, 1.5f, 1.2f, A_gpu, B_gpu, C_gpu);
	cudaMemcpy(C, C_gpu, sizeof(C), cudaMemcpyDeviceToHost);
	printf("%0.2f %0.2f\n", C[3][5], C[NI-1][NJ-1]);
	return 0;
}
