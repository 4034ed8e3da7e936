// Adds long numbers limb by limb, with a carry.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

template <int LIMBS> struct Big { uint32_t limb[LIMBS]; };
template <int L> __global__ void add(const Big<L>* a, const Big<L>* b, Big<L>* sum) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    uint64_t carry = 0;
    for (int k = 0; k < L; k++) {
        carry += (uint64_t)a[i].limb[k] + b[i].limb[k];
        sum[i].limb[k] = carry;
        carry >>= 32;
    }
}

template <class T, class F> T* filled(int n, F value) {
    std::vector<T> host(n);
    for (int i = 0; i < n; i++) host[i] = value(i);
    T* device;
    cudaMalloc(&device, n * sizeof(T));
    cudaMemcpy(device, host.data(), n * sizeof(T), cudaMemcpyHostToDevice);
    return device;
}

template <class T> void show(const char* name, const T* device, int n) {
    std::vector<T> host(n);
    cudaMemcpy(host.data(), device, n * sizeof(T), cudaMemcpyDeviceToHost);
    double sum = 0;
    for (int i = 0; i < n; i++) sum += (double)host[i] * (i % 17 + 1);
    printf("%s %.6e\n", name, sum);
}

int main() {
    uint32_t* a = filled<uint32_t>(6*256, [](int i) { return i * 2654435761u; });
    uint32_t* b = filled<uint32_t>(6*256, [](int i) { return i * 40503u << 8; });
    uint32_t* s = filled<uint32_t>(6*256, [](int i) { return 0; });
    add<<<2, 128>>>((Big<6>*)a, (Big<6>*)b, (Big<6>*)s);
    show("s", s, 6*256);
    return 0;
}
