// Each thread tries the pattern at one position, and gives up at the first mismatch.
#include <cstring>
#include <iostream>
#include <string>
using namespace std;

__global__ void findAll(const char* text, int n, const char* pattern, int m, bool* matches) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i > n - m) return;
    int j = 0;
    while (j < m && text[i + j] == pattern[j]) j++;
    matches[i] = (j == m);
}

int main() {
    string text, pattern = "abaab";
    for (unsigned i = 0, state = 1; i < 3000; i++) {
        state = state * 1103515245 + 12345;
        text.push_back((state >> 16) % 3 ? 'a' : 'b');
    }
    int n = text.size(), m = pattern.size();
    char *d_text, *d_pattern;
    bool *d_matches, *matches = new bool[n]();
    cudaMalloc(&d_text, n);
    cudaMalloc(&d_pattern, m);
    cudaMalloc(&d_matches, n);
    cudaMemcpy(d_text, text.data(), n, cudaMemcpyHostToDevice);
    cudaMemcpy(d_pattern, pattern.data(), m, cudaMemcpyHostToDevice);
    findAll<<<(n + 255) / 256, 256>>>(d_text, n, d_pattern, m, d_matches);
    cudaMemcpy(matches, d_matches, n - m + 1, cudaMemcpyDeviceToHost);
    int count = 0;
    for (int i = 0; i < n; i++) count += matches[i];
    cout << "matches: " << count << endl;
}
