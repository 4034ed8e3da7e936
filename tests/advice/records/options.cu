#include <cstdio>
#include <cstdlib>

const int N = 2048;

struct Option {
    float spot, strike, rate, volatility, years;
    float price;
};

__device__ float payoff(const Option &o) { return fmaxf(o.spot - o.strike, 0.0f); }  // => array-of-structs

__global__ void price(Option *options, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) options[i].price = payoff(options[i]);
}

int main() {
    static Option host[N];
    for (int i = 0; i < N; i++) {
        Option o = {100.0f + i % 9, 100.0f + i % 5, 0.5f, 0.25f, 1, 0};
        host[i] = o;
    }
    Option *device;
    cudaMalloc(&device, sizeof(host));
    cudaMemcpy(device, host, sizeof(host), cudaMemcpyHostToDevice);
    price<<<N / 128, 128>>>(device, N);
    cudaMemcpy(host, device, sizeof(host), cudaMemcpyDeviceToHost);
    double total = 0;
    for (int i = 0; i < N; i++) total += host[i].price * (i % 3);
    printf("%.1f\n", total);
}
