// The GPU's properties, the attributes of kernels, and occupancy.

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
    X(int, cooperativeMultiDeviceLaunch, CooperativeMultiDeviceLaunch, 0) \
    X(int, hostNativeAtomicSupported, HostNativeAtomicSupported, 0) \
    X(int, directManagedMemAccessFromHost, DirectManagedMemAccessFromHost, 0) \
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

cudaError cudaChooseDevice(int* device, const cudaDeviceProp* wishes) { return cudaGetDevice(device); }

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
