// Thrust's vectors around a kernel of the program's own.
#include <cstdio>
#include <thrust/device_vector.h>
#include <thrust/host_vector.h>
#include <thrust/reduce.h>
#include <thrust/sequence.h>
#include <thrust/sort.h>

__global__ void square(int* values) { values[threadIdx.x] *= values[threadIdx.x]; }

int main() {
    thrust::host_vector<int> host(8);
    thrust::sequence(host.begin(), host.end(), -3);
    thrust::device_vector<int> device = host;
    square<<<1, 8>>>(device.data().get());
    thrust::sort(device.begin(), device.end(), thrust::greater<int>());
    host = device;

    int* raw;
    cudaMalloc(&raw, 4 * sizeof(int));
    thrust::device_ptr<int> wrapped(raw);
    thrust::fill(wrapped, wrapped + 4, 3);
    square<<<1, 4>>>(thrust::raw_pointer_cast(wrapped));
    printf("%d %d %d\n", host[0], thrust::reduce(device.begin(), device.end()), (int)wrapped[3]);
}
