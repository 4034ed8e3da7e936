#include <cstdio>
#include <vector>

struct Account {
    int id;
    double balance;
    float rate;
    int flags;
};

__global__ void pay_interest(Account *accounts, int n) {
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
        Account &account = accounts[i];
        account.balance += account.balance * account.rate;  // => array-of-structs
    }
}

int main() {
    const int n = 2500;
    std::vector<Account> host(n);
    for (int i = 0; i < n; i++) host[i] = {i, 100.0 + i, 0.25f * (i % 4), 0};
    Account *device;
    cudaMalloc(&device, n * sizeof(Account));
    cudaMemcpy(device, host.data(), n * sizeof(Account), cudaMemcpyHostToDevice);
    pay_interest<<<4, 128>>>(device, n);
    cudaMemcpy(host.data(), device, n * sizeof(Account), cudaMemcpyDeviceToHost);
    double total = 0;
    for (int i = 0; i < n; i++) total += host[i].balance;
    printf("%.2f\n", total);
}
