// Applies interest to the active records of a table of mixed fields.
#include <cstdio>
#include <cstdint>
#include <cfloat>
#include <vector>

struct Account { long long id; double balance; float rate; short flags; char grade; };
__global__ void accrue(Account* a, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    a[i].id = i; a[i].balance = i % 50; a[i].rate = 0.5f; a[i].flags = i % 3; a[i].grade = 'c';
}
__global__ void pay(Account* a, double* paid, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n || !(a[i].flags & 1)) return;
    double interest = a[i].balance * a[i].rate;
    a[i].balance += interest;
    if (a[i].balance > 40) a[i].grade = 'a';
    paid[i] = interest;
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
    double* raw = filled<double>(3*900, [](int i) { return 0; });
    double* paid = filled<double>(900, [](int i) { return 0; });
    accrue<<<4, 256>>>((Account*)raw, 900);
    pay<<<4, 256>>>((Account*)raw, paid, 900);
    show("paid", paid, 900);
    return 0;
}
