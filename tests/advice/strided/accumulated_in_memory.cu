#include "../buffers.h"

#define NX 256
#define NY 64
typedef float DATA_TYPE;

__global__ void atax_kernel1(DATA_TYPE *A, DATA_TYPE *x, DATA_TYPE *tmp)
{
	int i = blockIdx.x * blockDim.x + threadIdx.x;

	if (i < NX)
	{
		int j;
		for(j=0; j < NY; j++)
		{
			tmp[i] += A[i * NY + j] * x[j];  // => strided
		}
	}
}

int main() {
    float *A = random_buffer<float>(NX * NY);
    float *x = random_buffer<float>(NY);
    float *tmp = random_buffer<float>(NX);
    atax_kernel1<<<1, 256>>>(A, x, tmp);
    print_checksum(tmp, NX);
}
