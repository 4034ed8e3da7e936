// A cleared device buffer.
#pragma once

template <typename T>
T *zeros(size_t count) {
    T *buffer;
    cudaMalloc(&buffer, count * sizeof(T));
    cudaMemset(buffer, 0, count * sizeof(T));
    return buffer;
}
