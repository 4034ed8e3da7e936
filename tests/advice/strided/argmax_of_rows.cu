#include "../buffers.h"

const int SAMPLES = 700, CLASSES = 10;

__global__ void predict(const float *logits, int *label, int samples, int classes) {
    const int s = blockIdx.x * blockDim.x + threadIdx.x;
    if (s >= samples) {
        return;
    }
    int best = 0;
    float top = -1;
    for (int c = 0; c < classes; ++c) {
        const float v = logits[s * classes + c];  // => strided
        if (v > top) {
            top = v;
            best = c;
        }
    }
    label[s] = best;
}

int main() {
    float *logits = random_buffer<float>(SAMPLES * CLASSES);
    int *label = random_buffer<int>(SAMPLES);
    predict<<<3, 256>>>(logits, label, SAMPLES, CLASSES);
    print_checksum(label, SAMPLES);
}
