// Allocating, copying and filling memory through the CUDA runtime. A call that fails says why.

enum cudaMemcpyKind {
    cudaMemcpyHostToHost, cudaMemcpyHostToDevice, cudaMemcpyDeviceToHost, cudaMemcpyDeviceToDevice,
    cudaMemcpyDefault
};
enum { cudaHostAllocDefault, cudaHostAllocPortable, cudaHostAllocMapped, cudaHostAllocWriteCombined = 4 };
enum { cudaHostRegisterDefault, cudaHostRegisterPortable, cudaHostRegisterMapped };
enum { cudaMemAttachGlobal = 1, cudaMemAttachHost, cudaMemAttachSingle = 4 };

cudaError __allocate_into(void** pointer, __memory_kind kind, size_t bytes) {
    *pointer = bytes ? __allocate(kind, bytes) : nullptr;
    return *pointer || !bytes ? cudaSuccess : __raise(cudaErrorMemoryAllocation);
}

template <class T> cudaError cudaMalloc(T** pointer, size_t bytes) {
    return __allocate_into((void**)pointer, __device_memory, bytes);
}
template <class T> cudaError cudaMallocAsync(T** pointer, size_t bytes, cudaStream_t stream) {
    return cudaMalloc(pointer, bytes);
}
template <class T> cudaError cudaMallocManaged(T** pointer, size_t bytes, unsigned flags = 1) {
    return __allocate_into((void**)pointer, __managed_memory, bytes);
}
template <class T> cudaError cudaMallocHost(T** pointer, size_t bytes, unsigned flags = 0) {
    return __allocate_into((void**)pointer, __pinned_memory, bytes);
}
template <class T> cudaError cudaHostAlloc(T** pointer, size_t bytes, unsigned flags) {
    return cudaMallocHost(pointer, bytes);
}

template <class T> cudaError cudaMallocPitch(T** pointer, size_t* pitch, size_t row_bytes, size_t rows) {
    size_t step = __gpu(__pitch_bytes);
    *pitch = (row_bytes + step - 1) / step * step;
    return cudaMalloc(pointer, *pitch * rows);
}

cudaError __release(const void* pointer, bool is_of_right_kind) {
    if (!pointer || (is_of_right_kind && __free(pointer))) return cudaSuccess;
    __warn("freeing fails: the pointer is freed already, or did not come from the matching call to allocate");
    return __raise(cudaErrorInvalidValue);
}

cudaError cudaFree(void* pointer) {
    __flush_kernels();
    return __release(pointer,
                     __kind_of(pointer) == __device_memory || __kind_of(pointer) == __managed_memory);
}
cudaError cudaFreeAsync(void* pointer, cudaStream_t stream) { return cudaFree(pointer); }
cudaError cudaFreeHost(void* pointer) {
    return __release(pointer, __kind_of(pointer) == __pinned_memory);
}

cudaError cudaHostRegister(void* pointer, size_t bytes, unsigned flags) {
    __set_kind(pointer, __pinned_memory);
    return cudaSuccess;
}
cudaError cudaHostUnregister(void* pointer) { __set_kind(pointer, __host_memory); return cudaSuccess; }
template <class T> cudaError cudaHostGetDevicePointer(T** device, void* host, unsigned flags) {
    *device = (T*)host;
    return cudaSuccess;
}

cudaError cudaMemGetInfo(size_t* available, size_t* total) {
    *total = __gpu(__memory_bytes);
    *available = *total - __gpu(__used_bytes);
    return cudaSuccess;
}

// CUDA checks its own allocations. Past the end of other host memory it goes on, and so does this.
bool __may_reach(const void* pointer, size_t bytes, bool on_device, const char* role) {
    __memory_kind kind = __kind_of(pointer);
    bool is_foreign = kind == __host_memory || kind == __uncounted_memory;
    if (kind == __unmapped) __warn("this call fails: its %s is null, freed or not allocated", role);
    else if (on_device && is_foreign)
        __warn("this call fails: its %s should be device memory, but is host memory", role);
    else if (bytes <= __extent(pointer)) return true;
    else __warn("this call %s %zu B, but its %s has only %zu B", is_foreign ? "covers" : "fails: it covers",
                bytes, role, __extent(pointer));
    return is_foreign && !on_device;
}

bool __may_copy(void* to, size_t to_bytes, const void* from, size_t from_bytes, cudaMemcpyKind kind) {
    return __may_reach(to, to_bytes, kind & cudaMemcpyHostToDevice, "destination") &&
           __may_reach(from, from_bytes, kind & cudaMemcpyDeviceToHost, "source");
}

// Copies to and from the host are timed at 25 GB/s.
void __transfer(void* to, const void* from, size_t bytes) {
    bool stays_on_device = __kind_of(to) == __device_memory && __kind_of(from) == __device_memory;
    __elapse(stays_on_device ? 2e9 * bytes / __gpu(__bytes_per_second) : bytes / 25);
    size_t room = __extent(to) < __extent(from) ? __extent(to) : __extent(from);
    __move_bytes(to, from, bytes < room ? bytes : room);
}

cudaError cudaMemcpyAsync(void* to, const void* from, size_t bytes, cudaMemcpyKind kind = cudaMemcpyDefault,
                          cudaStream_t stream = 0) {
    if (bytes && !__may_copy(to, bytes, from, bytes, kind)) return __raise(cudaErrorInvalidValue);
    __transfer(to, from, bytes);
    return cudaSuccess;
}
cudaError cudaMemcpy(void* to, const void* from, size_t bytes, cudaMemcpyKind kind) {
    __flush_kernels();
    return cudaMemcpyAsync(to, from, bytes, kind);
}

cudaError cudaMemcpyPeer(void* to, int to_device, const void* from, int from_device, size_t bytes) {
    return cudaMemcpy(to, from, bytes, cudaMemcpyDeviceToDevice);
}
cudaError cudaMemcpyPeerAsync(void* to, int to_device, const void* from, int from_device, size_t bytes,
                              cudaStream_t stream = 0) {
    return cudaMemcpy(to, from, bytes, cudaMemcpyDeviceToDevice);
}

cudaError cudaMemcpy2D(void* to, size_t to_pitch, const void* from, size_t from_pitch, size_t width,
                       size_t height, cudaMemcpyKind kind) {
    __flush_kernels();
    if (!width || !height) return cudaSuccess;
    if (width > to_pitch || width > from_pitch) {
        __warn("this call fails: its rows of %zu B are wider than a pitch of %zu B", width,
               min(to_pitch, from_pitch));
        return __raise(cudaErrorInvalidPitchValue);
    }
    if (width == to_pitch && width == from_pitch) return cudaMemcpy(to, from, width * height, kind);
    if (!__may_copy(to, to_pitch * (height - 1) + width, from, from_pitch * (height - 1) + width, kind))
        return __raise(cudaErrorInvalidValue);
    for (size_t row = 0; row < height; row++)
        __transfer((char*)to + row * to_pitch, (const char*)from + row * from_pitch, width);
    return cudaSuccess;
}
cudaError cudaMemcpy2DAsync(void* to, size_t to_pitch, const void* from, size_t from_pitch, size_t width,
                            size_t height, cudaMemcpyKind kind, cudaStream_t stream = 0) {
    return cudaMemcpy2D(to, to_pitch, from, from_pitch, width, height, kind);
}

cudaError cudaMemset(void* to, int byte, size_t bytes) {
    if (bytes && !__may_reach(to, bytes, true, "destination")) return __raise(cudaErrorInvalidValue);
    __elapse(1e9 * bytes / __gpu(__bytes_per_second));
    __set_bytes(to, byte, bytes);
    return cudaSuccess;
}
cudaError cudaMemsetAsync(void* to, int byte, size_t bytes, cudaStream_t stream = 0) {
    return cudaMemset(to, byte, bytes);
}

cudaError cudaMemset2D(void* to, size_t pitch, int byte, size_t width, size_t height) {
    for (size_t row = 0; row < height; row++)
        if (cudaError error = cudaMemset((char*)to + row * pitch, byte, width)) return error;
    return cudaSuccess;
}

// A symbol is a `__device__` or `__constant__` variable, or its address as a `const void*`.
template <class T> char* __symbol(const T& symbol) {
    const void* address = (const void*)&symbol;
    if constexpr (__same<T, const void*>::value)
        if (__kind_of(address) == __host_memory) address = symbol;
    if (__kind_of(address) != __host_memory && __kind_of(address) != __uncounted_memory)
        return (char*)address;
    __warn("this call fails: it needs a `__device__` or `__constant__` variable itself, not its address or "
           "its name in quotes");
    __raise(cudaErrorInvalidSymbol);
    return nullptr;
}

template <class T>
cudaError cudaMemcpyToSymbol(const T& symbol, const void* from, size_t bytes, size_t offset = 0,
                             cudaMemcpyKind kind = cudaMemcpyHostToDevice) {
    char* to = __symbol(symbol);
    return to ? cudaMemcpy(to + offset, from, bytes, kind) : cudaErrorInvalidSymbol;
}
template <class T>
cudaError cudaMemcpyFromSymbol(void* to, const T& symbol, size_t bytes, size_t offset = 0,
                               cudaMemcpyKind kind = cudaMemcpyDeviceToHost) {
    char* from = __symbol(symbol);
    return from ? cudaMemcpy(to, from + offset, bytes, kind) : cudaErrorInvalidSymbol;
}
template <class T>
cudaError cudaMemcpyToSymbolAsync(const T& symbol, const void* from, size_t bytes, size_t offset = 0,
                                  cudaMemcpyKind kind = cudaMemcpyHostToDevice, cudaStream_t stream = 0) {
    return cudaMemcpyToSymbol(symbol, from, bytes, offset, kind);
}
template <class T>
cudaError cudaMemcpyFromSymbolAsync(void* to, const T& symbol, size_t bytes, size_t offset = 0,
                                    cudaMemcpyKind kind = cudaMemcpyDeviceToHost, cudaStream_t stream = 0) {
    return cudaMemcpyFromSymbol(to, symbol, bytes, offset, kind);
}
template <class T> cudaError cudaGetSymbolAddress(void** address, const T& symbol) {
    return (*address = __symbol(symbol)) ? cudaSuccess : cudaErrorInvalidSymbol;
}
template <class T> cudaError cudaGetSymbolSize(size_t* bytes, const T& symbol) {
    *bytes = sizeof(T);
    return cudaSuccess;
}

enum cudaMemoryType {
    cudaMemoryTypeUnregistered, cudaMemoryTypeHost, cudaMemoryTypeDevice, cudaMemoryTypeManaged
};
struct cudaPointerAttributes {
    cudaMemoryType type, memoryType;
    int device;
    void *devicePointer, *hostPointer;
};

cudaError cudaPointerGetAttributes(cudaPointerAttributes* attributes, const void* pointer) {
    __memory_kind kind = __kind_of(pointer);
    cudaMemoryType type = kind == __pinned_memory    ? cudaMemoryTypeHost
                          : kind == __managed_memory ? cudaMemoryTypeManaged
                          : kind == __device_memory  ? cudaMemoryTypeDevice
                                                     : cudaMemoryTypeUnregistered;
    *attributes = {type, type, 0, type ? (void*)pointer : nullptr,
                   kind == __device_memory ? nullptr : (void*)pointer};
    return cudaSuccess;
}

// Hints about managed memory change nothing here. A place is a device's number or, since CUDA 13, a
// `cudaMemLocation`.
enum { cudaCpuDeviceId = -1 };
enum cudaMemLocationType { cudaMemLocationTypeInvalid, cudaMemLocationTypeDevice, cudaMemLocationTypeHost };
struct cudaMemLocation { cudaMemLocationType type; int id; };
enum cudaMemoryAdvise {
    cudaMemAdviseSetReadMostly = 1, cudaMemAdviseUnsetReadMostly, cudaMemAdviseSetPreferredLocation,
    cudaMemAdviseUnsetPreferredLocation, cudaMemAdviseSetAccessedBy, cudaMemAdviseUnsetAccessedBy
};

cudaError cudaMemPrefetchAsync(const void* pointer, size_t bytes, int device, cudaStream_t stream = 0) {
    return cudaSuccess;
}
cudaError cudaMemPrefetchAsync(const void* pointer, size_t bytes, cudaMemLocation place, unsigned flags,
                               cudaStream_t stream = 0) {
    return cudaSuccess;
}
template <class Place>
cudaError cudaMemAdvise(const void* pointer, size_t bytes, cudaMemoryAdvise advice, Place place) {
    return cudaSuccess;
}
