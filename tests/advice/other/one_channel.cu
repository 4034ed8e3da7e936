// fix: none
#include "../buffers.h"

const int N = 4096;

__global__ void left_channel(const short *stereo, short *mono) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    mono[i] = stereo[2 * i];  // => strided
}

int main() {
    short *stereo = random_buffer<short>(2 * N);
    short *mono = random_buffer<short>(N);
    left_channel<<<N / 256, 256>>>(stereo, mono);
    print_checksum(mono, N);
}
