// The loss picks one probability from each row; the gradient touches all of them.
#include <cstdio>
#include <cstdlib>

__global__ void loss_forward(float* losses, const float* probs, const int* targets, int rows, int V) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < rows) losses[i] = -logf(probs[(size_t)i * V + targets[i]]);
}

__global__ void loss_backward(float* dlogits, const float* losses, const float* probs, const int* targets, int rows, int V) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < rows * V) {
        int row = i / V, v = i % V;
        float indicator = v == targets[row] ? 1.0f : 0.0f;
        dlogits[i] += (probs[i] - indicator) * losses[row];
    }
}

template <class T> T* managed(size_t count) {
    void* p;
    cudaMallocManaged(&p, count * sizeof(T));
    cudaMemset(p, 0, count * sizeof(T));
    cudaDeviceSynchronize();
    return static_cast<T*>(p);
}

int main() {
    const int rows = 90, V = 57;
    auto probs = managed<float>(rows * V), dlogits = managed<float>(rows * V), losses = managed<float>(rows);
    auto targets = managed<int>(rows);
    for (int i = 0; i < rows * V; i++) probs[i] = (1 + i % 5) / 200.0f;
    for (int i = 0; i < rows; i++) targets[i] = rand() % V;
    loss_forward<<<2, 64>>>(losses, probs, targets, rows, V);
    loss_backward<<<(rows * V + 127) / 128, 128>>>(dlogits, losses, probs, targets, rows, V);
    cudaDeviceSynchronize();
    printf("loss %.4f, gradient %.4f\n", losses[5], dlogits[5 * V + targets[5]]);
}
