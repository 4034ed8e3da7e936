// Two-by-two max pooling, and the backward pass that scatters through its mask.
#include <cfloat>
#include <cstdio>
#define CUDA_KERNEL_LOOP(i, n) \
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < (n); i += blockDim.x * gridDim.x)

template <typename Dtype>
__global__ void MaxPoolForward(const int nthreads, const Dtype* const bottom, const int height, const int width,
                               Dtype* const top, int* mask) {
  CUDA_KERNEL_LOOP(index, nthreads) {
    const int pw = index % (width / 2);
    const int ph = (index / (width / 2)) % (height / 2);
    const int c = index / (width / 2) / (height / 2);
    const Dtype* const slice = bottom + c * height * width;
    Dtype best = -FLT_MAX;
    int where = -1;
    for (int h = 2 * ph; h < 2 * ph + 2; ++h) {
      for (int w = 2 * pw; w < 2 * pw + 2; ++w) {
        if (slice[h * width + w] > best) {
          where = h * width + w;
          best = slice[where];
        }
      }
    }
    top[index] = best;
    mask[index] = c * height * width + where;
  }
}

template <typename Dtype>
__global__ void MaxPoolBackward(const int nthreads, const Dtype* top_diff, const int* mask, Dtype* bottom_diff) {
  CUDA_KERNEL_LOOP(index, nthreads) { bottom_diff[mask[index]] += top_diff[index]; }
}

int main() {
  const int channels = 5, height = 24, width = 28, n = channels * height * width;
  float *bottom, *top;
  int* mask;
  cudaMallocManaged(&bottom, n * sizeof(float));
  cudaMallocManaged(&top, n / 4 * sizeof(float));
  cudaMallocManaged(&mask, n / 4 * sizeof(int));
  for (int i = 0; i < n; ++i) bottom[i] = (i * 73) % 101;
  MaxPoolForward<float><<<2, 256>>>(n / 4, bottom, height, width, top, mask);
  MaxPoolBackward<<<2, 256>>>(n / 4, top, mask, bottom);
  cudaDeviceSynchronize();
  long sum = 0;
  for (int i = 0; i < n; ++i) sum += (long)bottom[i];
  printf("%ld\n", sum);
}
