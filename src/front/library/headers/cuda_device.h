// The one GPU: choosing it, setting it up, and launching on it.

enum __gpu_fact {
    __capability, __multiprocessors, __clock_mhz, __bytes_per_second, __memory_bytes, __used_bytes,
    __l2_bytes, __pitch_bytes, __block_threads, __multiprocessor_threads, __shared_bytes,
    __opt_in_shared_bytes, __block_x, __block_y, __block_z, __grid_x, __grid_y, __grid_z
};

[[intrinsic("gpu_fact")]] long __gpu(__gpu_fact fact);

cudaError cudaSetDevice(int device) {
    if (device == 0) return cudaSuccess;
    __warn("there is one GPU here, so asking for device %d fails", device);
    return __raise(cudaErrorInvalidDevice);
}

cudaError cudaGetDevice(int* device) { *device = 0; return cudaSuccess; }
cudaError cudaGetDeviceCount(int* count) { *count = 1; return cudaSuccess; }
cudaError cudaDriverGetVersion(int* version) { *version = CUDA_VERSION; return cudaSuccess; }
cudaError cudaRuntimeGetVersion(int* version) { *version = CUDART_VERSION; return cudaSuccess; }
cudaError cudaDeviceCanAccessPeer(int* can, int device, int peer) { *can = 0; return cudaSuccess; }
cudaError cudaDeviceEnablePeerAccess(int peer, unsigned flags) { return __raise(cudaErrorInvalidDevice); }
cudaError cudaDeviceDisablePeerAccess(int peer) { return __raise(cudaErrorInvalidDevice); }
cudaError cudaDeviceReset() { cudaGetLastError(); return cudaDeviceSynchronize(); }
cudaError cudaThreadExit() { return cudaDeviceReset(); }

// Settings that change nothing here.
enum cudaComputeMode {
    cudaComputeModeDefault, cudaComputeModeExclusive, cudaComputeModeProhibited,
    cudaComputeModeExclusiveProcess
};
enum cudaFuncCache {
    cudaFuncCachePreferNone, cudaFuncCachePreferShared, cudaFuncCachePreferL1, cudaFuncCachePreferEqual
};
enum cudaSharedMemConfig {
    cudaSharedMemBankSizeDefault, cudaSharedMemBankSizeFourByte, cudaSharedMemBankSizeEightByte
};
enum cudaLimit {
    cudaLimitStackSize, cudaLimitPrintfFifoSize, cudaLimitMallocHeapSize, cudaLimitDevRuntimeSyncDepth,
    cudaLimitDevRuntimePendingLaunchCount
};
enum {
    cudaDeviceScheduleAuto, cudaDeviceScheduleSpin, cudaDeviceScheduleYield,
    cudaDeviceScheduleBlockingSync = 4, cudaDeviceBlockingSync = 4, cudaDeviceMapHost = 8
};

cudaError cudaSetDeviceFlags(unsigned flags) { return cudaSuccess; }
cudaError cudaDeviceSetCacheConfig(cudaFuncCache config) { return cudaSuccess; }
cudaError cudaThreadSetCacheConfig(cudaFuncCache config) { return cudaSuccess; }
cudaError cudaDeviceGetCacheConfig(cudaFuncCache* config) {
    *config = cudaFuncCachePreferNone;
    return cudaSuccess;
}
cudaError cudaDeviceGetSharedMemConfig(cudaSharedMemConfig* config) {
    *config = cudaSharedMemBankSizeFourByte;
    return cudaSuccess;
}
cudaError cudaDeviceSetLimit(cudaLimit limit, size_t value) { return cudaSuccess; }
cudaError cudaDeviceGetLimit(size_t* value, cudaLimit limit) {
    return *value = limit == cudaLimitStackSize ? 1024 : 8 << 20, cudaSuccess;
}
template <class Kernel> cudaError cudaFuncSetCacheConfig(Kernel kernel, cudaFuncCache config) {
    return cudaSuccess;
}

cudaError cudaDeviceSetSharedMemConfig(cudaSharedMemConfig config) {
    if (__gpu(__capability) / 10 == 3)
        __note("the width of the banks comes from the bank mode option, not from the program");
    return cudaSuccess;
}

// Launches without `<<<…>>>`.
[[intrinsic("launch")]] void __launch(const void* kernel, unsigned grid_x, unsigned grid_y, unsigned grid_z,
                                      unsigned block_x, unsigned block_y, unsigned block_z, size_t shared,
                                      void** arguments);

template <class Kernel>
cudaError cudaLaunchKernel(Kernel kernel, dim3 grid, dim3 block, void** arguments, size_t shared = 0,
                           cudaStream_t stream = 0) {
    __launch((const void*)kernel, grid.x, grid.y, grid.z, block.x, block.y, block.z, shared, arguments);
    return cudaPeekAtLastError();
}
template <class Kernel>
cudaError cudaLaunchCooperativeKernel(Kernel kernel, dim3 grid, dim3 block, void** arguments,
                                      size_t shared = 0, cudaStream_t stream = 0) {
    return cudaLaunchKernel(kernel, grid, block, arguments, shared);
}
