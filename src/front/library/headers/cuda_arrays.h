// Memory in three dimensions, and CUDA arrays. An array's real layout is secret; here it is rows at a pitch.

struct cudaExtent { size_t width, height, depth; };
struct cudaPos { size_t x, y, z; };
struct cudaPitchedPtr { void* ptr; size_t pitch, xsize, ysize; };

cudaExtent make_cudaExtent(size_t width, size_t height, size_t depth) { return {width, height, depth}; }
cudaPos make_cudaPos(size_t x, size_t y, size_t z) { return {x, y, z}; }
cudaPitchedPtr make_cudaPitchedPtr(void* data, size_t pitch, size_t width, size_t height) {
    return {data, pitch, width, height};
}

cudaError cudaMalloc3D(cudaPitchedPtr* volume, cudaExtent size) {
    volume->xsize = size.width;
    volume->ysize = size.height;
    return cudaMallocPitch(&volume->ptr, &volume->pitch, size.width, size.height * size.depth);
}

cudaError cudaMemset3D(cudaPitchedPtr volume, int byte, cudaExtent size) {
    for (size_t z = 0; z < size.depth; z++) {
        char* slice = (char*)volume.ptr + z * volume.ysize * volume.pitch;
        if (cudaError error = cudaMemset2D(slice, volume.pitch, byte, size.width, size.height)) return error;
    }
    return cudaSuccess;
}

enum cudaChannelFormatKind {
    cudaChannelFormatKindSigned, cudaChannelFormatKindUnsigned, cudaChannelFormatKindFloat,
    cudaChannelFormatKindNone
};
struct cudaChannelFormatDesc { int x, y, z, w; cudaChannelFormatKind f; };

size_t __texel_bytes(const cudaChannelFormatDesc& format) {
    return (format.x + format.y + format.z + format.w) / 8;
}

// The type of a scalar, or of a vector's elements.
template <class T, bool = __is_class(T)> struct __channel { typedef T type; };
template <class T> struct __channel<T, true> { typedef decltype(T().x) type; };

cudaChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w, cudaChannelFormatKind kind) {
    return {x, y, z, w, kind};
}

template <class T> cudaChannelFormatDesc cudaCreateChannelDesc() {
    typedef typename __channel<T>::type Channel;
    int bits = 8 * sizeof(Channel), count = sizeof(T) / sizeof(Channel);
    cudaChannelFormatKind kind = (Channel)0.5      ? cudaChannelFormatKindFloat
                                 : (Channel)-1 < 0 ? cudaChannelFormatKindSigned
                                                   : cudaChannelFormatKindUnsigned;
    return {bits, count > 1 ? bits : 0, count > 2 ? bits : 0, count > 3 ? bits : 0, kind};
}

struct cudaArray {
    cudaPitchedPtr memory;
    cudaExtent size;
    cudaChannelFormatDesc format;
    char* at(size_t bytes, size_t row) const { return (char*)memory.ptr + row * memory.pitch + bytes; }
};
typedef cudaArray* cudaArray_t;
typedef const cudaArray* cudaArray_const_t;
enum { cudaArrayDefault, cudaArrayLayered, cudaArraySurfaceLoadStore, cudaArrayTextureGather = 8 };

cudaError cudaMalloc3DArray(cudaArray** result, const cudaChannelFormatDesc* format, cudaExtent size,
                            unsigned flags = 0) {
    __note("a CUDA array is counted as rows at a pitch; a GPU keeps it in tiles, so its figures will differ");
    cudaArray* made = *result = (cudaArray*)__new(sizeof(cudaArray));
    made->size = {size.width, max(size.height, 1), max(size.depth, 1)};
    made->format = *format;
    return cudaMalloc3D(&made->memory,
                        {size.width * __texel_bytes(*format), made->size.height, made->size.depth});
}
cudaError cudaMallocArray(cudaArray** result, const cudaChannelFormatDesc* format, size_t width,
                          size_t height = 0, unsigned flags = 0) {
    return cudaMalloc3DArray(result, format, {width, height, 0});
}

cudaError cudaFreeArray(cudaArray* owner) {
    if (__extent(owner)) __free(owner->memory.ptr);
    return __release(owner, true);
}

cudaError cudaMemcpy2DToArray(cudaArray* to, size_t x, size_t y, const void* from, size_t pitch, size_t width,
                              size_t height, cudaMemcpyKind kind) {
    return cudaMemcpy2D(to->at(x, y), to->memory.pitch, from, pitch, width, height, kind);
}
cudaError cudaMemcpy2DFromArray(void* to, size_t pitch, const cudaArray* from, size_t x, size_t y,
                                size_t width, size_t height, cudaMemcpyKind kind) {
    return cudaMemcpy2D(to, pitch, from->at(x, y), from->memory.pitch, width, height, kind);
}
cudaError cudaMemcpyToArray(cudaArray* to, size_t x, size_t y, const void* from, size_t bytes,
                            cudaMemcpyKind kind) {
    size_t width = min(bytes, to->memory.xsize);
    return cudaMemcpy2DToArray(to, x, y, from, width, width, bytes / max(width, 1), kind);
}
cudaError cudaMemcpyFromArray(void* to, const cudaArray* from, size_t x, size_t y, size_t bytes,
                              cudaMemcpyKind kind) {
    size_t width = min(bytes, from->memory.xsize);
    return cudaMemcpy2DFromArray(to, width, from, x, y, width, bytes / max(width, 1), kind);
}

struct cudaMemcpy3DParms {
    cudaArray* srcArray;
    cudaPos srcPos;
    cudaPitchedPtr srcPtr;
    cudaArray* dstArray;
    cudaPos dstPos;
    cudaPitchedPtr dstPtr;
    cudaExtent extent;
    cudaMemcpyKind kind;
};

char* __slice(cudaPitchedPtr volume, const cudaArray* owner, cudaPos start, size_t z) {
    size_t x = owner ? start.x * __texel_bytes(owner->format) : start.x;
    return (char*)volume.ptr + ((start.z + z) * volume.ysize + start.y) * volume.pitch + x;
}

// Widths are in texels where an array takes part, and in bytes otherwise.
cudaError cudaMemcpy3D(const cudaMemcpy3DParms* copy) {
    const cudaArray* either = copy->dstArray ? copy->dstArray : copy->srcArray;
    size_t width = copy->extent.width * (either ? __texel_bytes(either->format) : 1);
    cudaPitchedPtr to = copy->dstArray ? copy->dstArray->memory : copy->dstPtr;
    cudaPitchedPtr from = copy->srcArray ? copy->srcArray->memory : copy->srcPtr;
    for (size_t z = 0; z < copy->extent.depth; z++) {
        char *target = __slice(to, copy->dstArray, copy->dstPos, z),
             *source = __slice(from, copy->srcArray, copy->srcPos, z);
        if (cudaError error =
                cudaMemcpy2D(target, to.pitch, source, from.pitch, width, copy->extent.height, copy->kind))
            return error;
    }
    return cudaSuccess;
}
cudaError cudaMemcpy3DAsync(const cudaMemcpy3DParms* copy, cudaStream_t stream = 0) {
    return cudaMemcpy3D(copy);
}
