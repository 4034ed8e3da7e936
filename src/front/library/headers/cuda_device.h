// The one GPU: its properties, its settings, and the attributes of kernels.

enum __gpu_fact {
    __capability, __multiprocessors, __clock_mhz, __bytes_per_second, __memory_bytes, __used_bytes,
    __l2_bytes, __pitch_bytes, __block_threads, __multiprocessor_threads, __shared_bytes,
    __opt_in_shared_bytes, __block_x, __block_y, __block_z, __grid_x, __grid_y, __grid_z
};

[[intrinsic("gpu_fact")]] long __gpu(__gpu_fact fact);
[[intrinsic("gpu_name")]] void __gpu_name(char* buffer);
[[intrinsic("allow_shared")]] void __allow_shared(const void* kernel, int bytes);

#define SINCE(capability) (__gpu(__capability) >= capability)

int __registers() { return 8192 << SINCE(12) << SINCE(20) << SINCE(30); }
int __resident_blocks() { return !SINCE(30) ? 8 : !SINCE(50) ? 16 : __gpu(__multiprocessor_threads) / 64; }
int __resident_shared() { return __gpu(__opt_in_shared_bytes) + (SINCE(80) ? 1024 : 0); }

// Each is a field, its attribute and its value. The memory's clock and bus width are chosen to give its
// bandwidth.
#define PROPERTIES(X) \
    X(int, major, ComputeCapabilityMajor, __gpu(__capability) / 10) \
    X(int, minor, ComputeCapabilityMinor, __gpu(__capability) % 10) \
    X(int, multiProcessorCount, MultiProcessorCount, __gpu(__multiprocessors)) \
    X(int, warpSize, WarpSize, 32) \
    X(int, maxThreadsPerBlock, MaxThreadsPerBlock, __gpu(__block_threads)) \
    X(int, maxThreadsPerMultiProcessor, MaxThreadsPerMultiProcessor, __gpu(__multiprocessor_threads)) \
    X(int, maxBlocksPerMultiProcessor, MaxBlocksPerMultiprocessor, __resident_blocks()) \
    X(size_t, sharedMemPerBlock, MaxSharedMemoryPerBlock, __gpu(__shared_bytes)) \
    X(size_t, sharedMemPerBlockOptin, MaxSharedMemoryPerBlockOptin, __gpu(__opt_in_shared_bytes)) \
    X(size_t, sharedMemPerMultiprocessor, MaxSharedMemoryPerMultiprocessor, __resident_shared()) \
    X(size_t, reservedSharedMemPerBlock, ReservedSharedMemoryPerBlock, SINCE(80) ? 1024 : 0) \
    X(size_t, totalConstMem, TotalConstantMemory, 65536) \
    X(int, regsPerBlock, MaxRegistersPerBlock, __registers()) \
    X(int, regsPerMultiprocessor, MaxRegistersPerMultiprocessor, __registers()) \
    X(int, l2CacheSize, L2CacheSize, __gpu(__l2_bytes)) \
    X(int, persistingL2CacheMaxSize, MaxPersistingL2CacheSize, 0) \
    X(int, clockRate, ClockRate, __gpu(__clock_mhz) * 1000) \
    X(int, memoryClockRate, MemoryClockRate, __gpu(__bytes_per_second) / (2000 * 512 / 8)) \
    X(int, memoryBusWidth, GlobalMemoryBusWidth, 512) \
    X(size_t, memPitch, MaxPitch, INT_MAX) \
    X(size_t, textureAlignment, TextureAlignment, __gpu(__pitch_bytes)) \
    X(size_t, texturePitchAlignment, TexturePitchAlignment, 32) \
    X(size_t, surfaceAlignment, SurfaceAlignment, __gpu(__pitch_bytes)) \
    X(int, maxTexture1D, MaxTexture1DWidth, 8192 << 3 * SINCE(20) << SINCE(60)) \
    X(int, maxTexture1DLinear, MaxTexture1DLinearWidth, 1 << 27) \
    X(int, deviceOverlap, GpuOverlap, SINCE(11)) \
    X(int, asyncEngineCount, AsyncEngineCount, SINCE(11) + SINCE(20)) \
    X(int, concurrentKernels, ConcurrentKernels, SINCE(20)) \
    X(int, canMapHostMemory, CanMapHostMemory, SINCE(12)) \
    X(int, unifiedAddressing, UnifiedAddressing, SINCE(20)) \
    X(int, managedMemory, ManagedMemory, SINCE(30)) \
    X(int, concurrentManagedAccess, ConcurrentManagedAccess, SINCE(60)) \
    X(int, cooperativeLaunch, CooperativeLaunch, SINCE(60)) \
    X(int, computePreemptionSupported, ComputePreemptionSupported, SINCE(60)) \
    X(int, memoryPoolsSupported, MemoryPoolsSupported, SINCE(60)) \
    X(int, streamPrioritiesSupported, StreamPrioritiesSupported, SINCE(35)) \
    X(int, globalL1CacheSupported, GlobalL1CacheSupported, SINCE(20)) \
    X(int, localL1CacheSupported, LocalL1CacheSupported, SINCE(20)) \
    X(int, pageableMemoryAccess, PageableMemoryAccess, 0) \
    X(int, kernelExecTimeoutEnabled, KernelExecTimeout, 0) \
    X(int, integrated, Integrated, 0) \
    X(int, isMultiGpuBoard, IsMultiGpuBoard, 0) \
    X(int, computeMode, ComputeMode, 0) \
    X(int, ECCEnabled, EccEnabled, 0) \
    X(int, tccDriver, TccDriver, 0) \
    X(int, pciBusID, PciBusId, 1) \
    X(int, pciDeviceID, PciDeviceId, 0) \
    X(int, pciDomainID, PciDomainId, 0)

#define FIELD(T, field, attribute, value) T field;
#define FILL(T, field, attribute, value) p->field = value;
#define ATTRIBUTE(T, field, attribute, value) cudaDevAttr##attribute,
#define ANSWER(T, field, attribute, value) case cudaDevAttr##attribute: *answer = value; break;

struct cudaDeviceProp {
    char name[256];
    size_t totalGlobalMem;
    int maxThreadsDim[3], maxGridSize[3], maxTexture2D[2], maxTexture3D[3], maxTexture1DLayered[2],
        maxTexture2DLayered[3];
    PROPERTIES(FIELD)
};

enum cudaDeviceAttr {
    cudaDevAttrMaxBlockDimX, cudaDevAttrMaxBlockDimY, cudaDevAttrMaxBlockDimZ,
    cudaDevAttrMaxGridDimX, cudaDevAttrMaxGridDimY, cudaDevAttrMaxGridDimZ,
    PROPERTIES(ATTRIBUTE)
};

cudaError cudaSetDevice(int device) {
    if (device == 0) return cudaSuccess;
    __warn("there is one GPU here, so asking for device %d fails", device);
    return __raise(cudaErrorInvalidDevice);
}

cudaError cudaGetDevice(int* device) { *device = 0; return cudaSuccess; }
cudaError cudaGetDeviceCount(int* count) { *count = 1; return cudaSuccess; }
cudaError cudaChooseDevice(int* device, const cudaDeviceProp* wishes) { return cudaGetDevice(device); }
cudaError cudaDriverGetVersion(int* version) { *version = CUDA_VERSION; return cudaSuccess; }
cudaError cudaRuntimeGetVersion(int* version) { *version = CUDART_VERSION; return cudaSuccess; }
cudaError cudaDeviceCanAccessPeer(int* can, int device, int peer) { *can = 0; return cudaSuccess; }
cudaError cudaDeviceEnablePeerAccess(int peer, unsigned flags) { return __raise(cudaErrorInvalidDevice); }
cudaError cudaDeviceDisablePeerAccess(int peer) { return __raise(cudaErrorInvalidDevice); }
cudaError cudaDeviceReset() { cudaGetLastError(); return cudaSuccess; }
cudaError cudaThreadExit() { return cudaDeviceReset(); }

cudaError cudaGetDeviceProperties(cudaDeviceProp* p, int device) {
    if (cudaError error = cudaSetDevice(device)) return error;
    __gpu_name(p->name);
    p->totalGlobalMem = __gpu(__memory_bytes);
    PROPERTIES(FILL)
    for (int axis = 0; axis < 3; axis++) {
        p->maxThreadsDim[axis] = __gpu((__gpu_fact)(__block_x + axis));
        p->maxGridSize[axis] = __gpu((__gpu_fact)(__grid_x + axis));
        p->maxTexture3D[axis] = p->maxTexture2DLayered[axis] = 2048;
        p->maxTexture2D[axis / 2] = 32768;
        p->maxTexture1DLayered[axis / 2] = 2048;
    }
    return cudaSuccess;
}

cudaError cudaDeviceGetAttribute(int* answer, cudaDeviceAttr attribute, int device) {
    switch (attribute) {
        PROPERTIES(ANSWER)
        default: *answer = __gpu((__gpu_fact)(__block_x + (int)attribute));
    }
    return cudaSetDevice(device);
}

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

enum cudaFuncAttribute {
    cudaFuncAttributeMaxDynamicSharedMemorySize = 8, cudaFuncAttributePreferredSharedMemoryCarveout
};
enum cudaSharedCarveout {
    cudaSharedmemCarveoutDefault = -1, cudaSharedmemCarveoutMaxL1, cudaSharedmemCarveoutMaxShared = 100
};

template <class Kernel>
cudaError cudaFuncSetAttribute(Kernel kernel, cudaFuncAttribute attribute, int value) {
    if (attribute != cudaFuncAttributeMaxDynamicSharedMemorySize) return cudaSuccess;
    if (value > __gpu(__opt_in_shared_bytes)) {
        __warn("`cudaFuncSetAttribute` fails: this GPU gives a block at most %ld B of shared memory, not %d",
               __gpu(__opt_in_shared_bytes), value);
        return __raise(cudaErrorInvalidValue);
    }
    __allow_shared((const void*)kernel, value);
    return cudaSuccess;
}

void __resources_are_guessed() {
    __note("occupancy here assumes that a kernel needs 32 registers and no static shared memory");
}

struct cudaFuncAttributes {
    size_t sharedSizeBytes, constSizeBytes, localSizeBytes;
    int maxThreadsPerBlock, numRegs, ptxVersion, binaryVersion, maxDynamicSharedSizeBytes;
};

template <class Kernel> cudaError cudaFuncGetAttributes(cudaFuncAttributes* attributes, Kernel kernel) {
    __resources_are_guessed();
    int capability = __gpu(__capability);
    *attributes = {0,  0,          0,          (int)__gpu(__block_threads),
                   32, capability, capability, (int)__gpu(__shared_bytes)};
    return cudaSuccess;
}

template <class Kernel>
cudaError cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, Kernel kernel, int threads,
                                                        size_t shared) {
    __resources_are_guessed();
    *blocks = min(__resident_blocks(), __gpu(__multiprocessor_threads) / max((threads + 31) & -32, 32));
    if (shared) *blocks = min(*blocks, __resident_shared() / shared);
    return cudaSuccess;
}

// The largest block that fills a multiprocessor.
template <class Kernel>
cudaError cudaOccupancyMaxPotentialBlockSize(int* grid, int* threads, Kernel kernel, size_t shared = 0,
                                             int most = 0) {
    int size = min(most ? most : INT_MAX, __gpu(__block_threads));
    while (size > 32 && size % 32 == 0 && __gpu(__multiprocessor_threads) % size) size -= 32;
    cudaOccupancyMaxActiveBlocksPerMultiprocessor(grid, kernel, *threads = size, shared);
    *grid *= __gpu(__multiprocessors);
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
