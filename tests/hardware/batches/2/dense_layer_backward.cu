// A fully connected layer: its output, and the gradients of its weights and bias.
#include <cstdio>

__global__ void linearForward(float* W, float* A, float* Z, float* b, int batch, int inputs, int outputs) {
    int row = blockIdx.y * blockDim.y + threadIdx.y, col = blockIdx.x * blockDim.x + threadIdx.x;
    if (row < batch && col < outputs) {
        Z[row * outputs + col] = b[col];
        for (int i = 0; i < inputs; i++) Z[row * outputs + col] += A[row * inputs + i] * W[col * inputs + i];
    }
}

__global__ void linearUpdate(float* dZ, float* A, float* W, float* b, int batch, int inputs, int outputs, float rate) {
    int o = blockIdx.y * blockDim.y + threadIdx.y, i = blockIdx.x * blockDim.x + threadIdx.x;
    if (o >= outputs || i >= inputs) return;
    float dW = 0.0f, db = 0.0f;
    for (int n = 0; n < batch; n++) {
        dW += dZ[n * outputs + o] * A[n * inputs + i];
        db += dZ[n * outputs + o];
    }
    W[o * inputs + i] = W[o * inputs + i] - rate * (dW / batch);
    if (i == 0) b[o] -= rate * db / batch;
}

static float* ramp(int n) {
    float* p;
    cudaMallocManaged(&p, n * sizeof(float));
    for (int i = 0; i < n; i++) p[i] = (i % 8) / 8.0f;
    return p;
}

int main() {
    int batch = 18, inputs = 30, outputs = 10;
    float *W = ramp(inputs * outputs), *A = ramp(batch * inputs), *Z = ramp(batch * outputs), *b = ramp(outputs);
    dim3 block(8, 8);
    linearForward<<<dim3(2, 3), block>>>(W, A, Z, b, batch, inputs, outputs);
    linearUpdate<<<dim3(4, 2), block>>>(Z, A, W, b, batch, inputs, outputs, 0.5f);
    cudaDeviceSynchronize();
    printf("%.4f %.4f %.4f\n", Z[17], W[100], b[3]);
}
