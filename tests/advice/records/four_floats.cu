#include "../buffers.h"

const int N = 2048;

typedef struct {
    float r, g, b, a;
} Colour;

__global__ void premultiply(const Colour *in, Colour *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    Colour c = in[i];  // => array-of-structs
    c.r *= c.a, c.g *= c.a, c.b *= c.a;
    out[i] = c;  // => array-of-structs
}

int main() {
    float *in = random_buffer<float>(4 * N);
    float *out = random_buffer<float>(4 * N);
    premultiply<<<N / 128, 128>>>((Colour *)in, (Colour *)out);
    print_checksum(out, 4 * N);
}
