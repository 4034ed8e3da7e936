// Textures and surfaces, as objects and as the old references. Both come down to a `textureReference`.

enum cudaTextureAddressMode {
    cudaAddressModeWrap, cudaAddressModeClamp, cudaAddressModeMirror, cudaAddressModeBorder
};
enum cudaTextureFilterMode { cudaFilterModePoint, cudaFilterModeLinear };
enum cudaTextureReadMode { cudaReadModeElementType, cudaReadModeNormalizedFloat };
enum cudaResourceType {
    cudaResourceTypeArray, cudaResourceTypeMipmappedArray, cudaResourceTypeLinear, cudaResourceTypePitch2D
};
enum cudaSurfaceBoundaryMode { cudaBoundaryModeZero, cudaBoundaryModeClamp, cudaBoundaryModeTrap };
enum { cudaTextureType1D = 1, cudaTextureType2D, cudaTextureType3D };

// Kernels read these without being counted.
struct textureReference {
    int normalized;
    cudaTextureFilterMode filterMode;
    cudaTextureAddressMode addressMode[3];
    cudaChannelFormatDesc channelDesc;
    char* __data;
    size_t __pitch;
    int __size[3];

    cudaError __bind(const void* data, const cudaChannelFormatDesc& format, size_t pitch, size_t width,
                     size_t height, size_t depth) {
        if (filterMode == cudaFilterModeLinear)
            __note("a filtered fetch is counted as one request for each texel that it blends");
        __data = (char*)data;
        channelDesc = format;
        __pitch = pitch;
        __size[0] = width;
        __size[1] = height;
        __size[2] = depth;
        return __may_reach(data, 1, true, "memory") ? cudaSuccess : __raise(cudaErrorInvalidValue);
    }
    cudaError __bind(const void* data, const cudaChannelFormatDesc& format, size_t bytes) {
        return __bind(data, format, 0, min(bytes, __extent(data)) / max(__texel_bytes(format), 1), 1, 1);
    }
    cudaError __bind(const cudaArray* from) {
        return __bind(from->memory.ptr, from->format, from->memory.pitch, from->size.width, from->size.height,
                      from->size.depth);
    }

    bool __holds(int x, int y, int z) const {
        return ((unsigned)x < __size[0]) & ((unsigned)y < __size[1]) & ((unsigned)z < __size[2]);
    }
    char* __row(int y, int z) const { return __data + ((size_t)z * __size[1] + y) * __pitch; }

    // The texel that an index outside the texture stands for. Only normalised coordinates wrap or mirror.
    int __resolve(int axis, int index) const {
        int size = __size[axis];
        cudaTextureAddressMode mode = addressMode[axis];
        if (mode == cudaAddressModeBorder) return index;
        if (!normalized || mode == cudaAddressModeClamp) return max(min(index, size - 1), 0);
        int period = mode == cudaAddressModeMirror ? 2 * size : size;
        index = (index % period + period) % period;
        return index < size ? index : period - 1 - index;
    }
};

template <class T> [[intrinsic("load_texture")]] T __load_texture(const T* address);
template <class Channel, int Count> struct alignas(sizeof(Channel) * Count) __channels { Channel at[Count]; };

// Reads a texel of small integers as floats from 0, or from -1, to 1.
template <class T, class Unsigned, class Signed>
T __normalised_texel(const char* row, int x, bool is_signed) {
    constexpr int count = sizeof(T) / sizeof(float);
    typedef __channels<Unsigned, count> Stored;
    Stored stored = __load_texture((const Stored*)row + x);
    __channels<float, count> result;
    for (int i = 0; i < count; i++)
        result.at[i] = is_signed ? fmaxf((float)(Signed)stored.at[i] / ((Unsigned)-1 / 2), -1)
                                 : (float)stored.at[i] / (Unsigned)-1;
    return __builtin_bit_cast(T, result);
}

template <class T> T __texel(const textureReference* t, int x, int y, int z) {
    if (!t->__holds(x, y, z)) {
        if (!t->__data)
            __warn("this texture is bound to no memory, so the fetch gives zero and is not counted");
        return T();
    }
    if constexpr (__same<typename __channel<T>::type, float>::value) {
        bool is_signed = t->channelDesc.f == cudaChannelFormatKindSigned;
        if (t->channelDesc.x == 8)
            return __normalised_texel<T, uint8_t, int8_t>(t->__row(y, z), x, is_signed);
        if (t->channelDesc.x == 16)
            return __normalised_texel<T, uint16_t, int16_t>(t->__row(y, z), x, is_signed);
    }
    return __load_texture((const T*)t->__row(y, z) + x);
}

// Weights have eight bits after the point, as in the hardware.
template <class T, int Axes> T __blend(const textureReference* t, float x, float y, float z) {
    constexpr int count = sizeof(T) / sizeof(float);
    typedef __channels<float, count> Floats;
    Floats sum = {};
    x -= 0.5f;
    y -= Axes > 1 ? 0.5f : 0;
    z -= Axes > 2 ? 0.5f : 0;
    float a = rintf((x - floorf(x)) * 256) / 256, b = rintf((y - floorf(y)) * 256) / 256,
          c = rintf((z - floorf(z)) * 256) / 256;
    for (int corner = 0; corner < 1 << Axes; corner++) {
        int i = corner & 1, j = corner >> 1 & 1, k = corner >> 2;
        T texel = __texel<T>(t, t->__resolve(0, floorf(x) + i), t->__resolve(1, floorf(y) + j),
                             t->__resolve(2, floorf(z) + k));
        Floats parts = __builtin_bit_cast(Floats, texel);
        for (int n = 0; n < count; n++)
            sum.at[n] += (i ? a : 1 - a) * (j ? b : 1 - b) * (k ? c : 1 - c) * parts.at[n];
    }
    return __builtin_bit_cast(T, sum);
}

template <class T, int Axes> T __sample(const textureReference* t, float x, float y, float z) {
    if (t->normalized) x *= t->__size[0], y *= t->__size[1], z *= Axes > 2 ? t->__size[2] : 1;
    if constexpr (__same<typename __channel<T>::type, float>::value)
        if (t->filterMode == cudaFilterModeLinear) return __blend<T, Axes>(t, x, y, z);
    return __texel<T>(t, t->__resolve(0, floorf(x)), t->__resolve(1, floorf(y)), t->__resolve(2, floorf(z)));
}

// Objects.

typedef unsigned long long cudaTextureObject_t;
typedef unsigned long long cudaSurfaceObject_t;

struct cudaResourceDesc {
    cudaResourceType resType;
    union {
        struct { cudaArray* array; } array;
        struct { void* devPtr; cudaChannelFormatDesc desc; size_t sizeInBytes; } linear;
        struct { void* devPtr; cudaChannelFormatDesc desc; size_t width, height, pitchInBytes; } pitch2D;
    } res;
};

struct cudaTextureDesc {
    cudaTextureAddressMode addressMode[3];
    cudaTextureFilterMode filterMode;
    cudaTextureReadMode readMode;
    int sRGB;
    float borderColor[4];
    int normalizedCoords;
    unsigned maxAnisotropy;
};

cudaError cudaCreateTextureObject(cudaTextureObject_t* object, const cudaResourceDesc* resource,
                                  const cudaTextureDesc* sampling, const void* view) {
    textureReference* t = (textureReference*)__allocate(__uncounted_memory, sizeof(textureReference));
    *object = (cudaTextureObject_t)t;
    t->normalized = sampling->normalizedCoords;
    t->filterMode = sampling->filterMode;
    for (int axis = 0; axis < 3; axis++) t->addressMode[axis] = sampling->addressMode[axis];
    const auto& linear = resource->res.linear;
    const auto& pitched = resource->res.pitch2D;
    if (resource->resType == cudaResourceTypeLinear)
        return t->__bind(linear.devPtr, linear.desc, linear.sizeInBytes);
    if (resource->resType == cudaResourceTypeArray) return t->__bind(resource->res.array.array);
    return t->__bind(pitched.devPtr, pitched.desc, pitched.pitchInBytes, pitched.width, pitched.height, 1);
}

cudaError cudaCreateSurfaceObject(cudaSurfaceObject_t* object, const cudaResourceDesc* resource) {
    cudaTextureDesc sampling = {};
    return cudaCreateTextureObject(object, resource, &sampling, nullptr);
}

cudaError cudaDestroyTextureObject(cudaTextureObject_t object) { return __release((void*)object, true); }
cudaError cudaDestroySurfaceObject(cudaSurfaceObject_t object) { return __release((void*)object, true); }

#define OBJECT ((const textureReference*)object)
template <class T> T tex1Dfetch(cudaTextureObject_t object, int x) { return __texel<T>(OBJECT, x, 0, 0); }
template <class T> T tex1D(cudaTextureObject_t object, float x) { return __sample<T, 1>(OBJECT, x, 0, 0); }
template <class T> T tex2D(cudaTextureObject_t object, float x, float y) {
    return __sample<T, 2>(OBJECT, x, y, 0);
}
template <class T> T tex3D(cudaTextureObject_t object, float x, float y, float z) {
    return __sample<T, 3>(OBJECT, x, y, z);
}
template <class T> T tex2DLayered(cudaTextureObject_t object, float x, float y, int layer) {
    return __sample<T, 2>(OBJECT, x, y, layer);
}
template <class T> void tex1Dfetch(T* result, cudaTextureObject_t object, int x) {
    *result = tex1Dfetch<T>(object, x);
}
template <class T> void tex2D(T* result, cudaTextureObject_t object, float x, float y) {
    *result = tex2D<T>(object, x, y);
}

// A surface's x is in bytes.
#define BOUNDARY cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap
template <class T> T surf3Dread(cudaSurfaceObject_t object, int x, int y, int z, BOUNDARY) {
    return __texel<T>(OBJECT, x / (int)sizeof(T), y, z);
}
template <class T> T surf2Dread(cudaSurfaceObject_t object, int x, int y, BOUNDARY) {
    return surf3Dread<T>(object, x, y, 0);
}
template <class T> void surf2Dread(T* result, cudaSurfaceObject_t object, int x, int y, BOUNDARY) {
    *result = surf3Dread<T>(object, x, y, 0);
}
template <class T> void surf3Dwrite(T value, cudaSurfaceObject_t object, int x, int y, int z, BOUNDARY) {
    if (OBJECT->__holds(x / (int)sizeof(T), y, z)) *(T*)(OBJECT->__row(y, z) + x) = value;
}
template <class T> void surf2Dwrite(T value, cudaSurfaceObject_t object, int x, int y, BOUNDARY) {
    surf3Dwrite(value, object, x, y, 0);
}

// References.

template <int Count> struct __floats { typedef float type; };
template <> struct __floats<2> { typedef float2 type; };
template <> struct __floats<4> { typedef float4 type; };
template <class T, cudaTextureReadMode Mode> struct __fetched { typedef T type; };
template <class T> struct __fetched<T, cudaReadModeNormalizedFloat> {
    typedef typename __floats<sizeof(T) / sizeof(typename __channel<T>::type)>::type type;
};

template <class T, int Axes = 1, cudaTextureReadMode Mode = cudaReadModeElementType>
struct texture : textureReference {};

#define FOR_REFERENCES template <class T, int Axes, cudaTextureReadMode Mode>
#define REFERENCE texture<T, Axes, Mode>& t
#define FETCHED typename __fetched<T, Mode>::type
FOR_REFERENCES FETCHED tex1Dfetch(const REFERENCE, int x) { return __texel<FETCHED>(&t, x, 0, 0); }
FOR_REFERENCES FETCHED tex1D(const REFERENCE, float x) { return __sample<FETCHED, 1>(&t, x, 0, 0); }
FOR_REFERENCES FETCHED tex2D(const REFERENCE, float x, float y) { return __sample<FETCHED, 2>(&t, x, y, 0); }
FOR_REFERENCES FETCHED tex3D(const REFERENCE, float x, float y, float z) {
    return __sample<FETCHED, 3>(&t, x, y, z);
}

// Binding takes a reference and its format either by address, as in C, or by reference.
#define FORMAT const cudaChannelFormatDesc
#define PLANE size_t width, size_t height, size_t pitch
cudaError cudaBindTexture(size_t* offset, textureReference* t, const void* data, FORMAT* format,
                          size_t bytes = UINT_MAX) {
    if (offset) *offset = 0;
    return t->__bind(data, *format, bytes);
}
cudaError cudaBindTexture(size_t* offset, textureReference& t, const void* data, FORMAT& format,
                          size_t bytes = UINT_MAX) {
    return cudaBindTexture(offset, &t, data, &format, bytes);
}
FOR_REFERENCES cudaError cudaBindTexture(size_t* offset, REFERENCE, const void* data,
                                         size_t bytes = UINT_MAX) {
    return cudaBindTexture(offset, t, data, cudaCreateChannelDesc<T>(), bytes);
}
cudaError cudaBindTexture2D(size_t* offset, textureReference* t, const void* data, FORMAT* format, PLANE) {
    if (offset) *offset = 0;
    return t->__bind(data, *format, pitch, width, height, 1);
}
cudaError cudaBindTexture2D(size_t* offset, textureReference& t, const void* data, FORMAT& format, PLANE) {
    return cudaBindTexture2D(offset, &t, data, &format, width, height, pitch);
}
FOR_REFERENCES cudaError cudaBindTexture2D(size_t* offset, REFERENCE, const void* data, PLANE) {
    return cudaBindTexture2D(offset, t, data, cudaCreateChannelDesc<T>(), width, height, pitch);
}
cudaError cudaBindTextureToArray(textureReference& t, const cudaArray* from, FORMAT& format = {}) {
    return t.__bind(from);
}
template <class Reference> cudaError cudaUnbindTexture(const Reference& t) { return cudaSuccess; }
