// fix: none
#include "../buffers.h"

#include <cooperative_groups.h>
namespace cg = cooperative_groups;
const int R = 64, C = 96;

__global__ void threshold(int *m) {
    cg::thread_block block = cg::this_thread_block();
    int r = block.group_index().x * 16 + block.thread_index().x;
    int c = block.group_index().y * 16 + block.thread_index().y;
    m[r * C + c] = m[r * C + c] > 50;  // => swapped-dimensions
}

int main() {
    int *m = random_buffer<int>(R * C);
    threshold<<<dim3(R / 16, C / 16), dim3(16, 16)>>>(m);
    print_checksum(m, R * C);
}
