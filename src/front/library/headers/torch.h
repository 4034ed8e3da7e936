// The types that the kernels of PyTorch extensions take. Tensors and bindings are not supported.

namespace at {

typedef __half Half;
typedef __nv_bfloat16 BFloat16;

struct DefaultPtrTraits {};
struct RestrictPtrTraits {};

// One index into a tensor, with the rest to come.
template <class T, size_t Axes, class Index> struct __slice_of {
    T* data_;
    const Index *sizes_, *strides_;
    Index size(Index axis) const { return sizes_[axis]; }
    T* data() const { return data_; }
    decltype(auto) operator[](Index index) const {
        T* start = data_ + strides_[0] * index;
        if constexpr (Axes == 1) return *start;
        else return __slice_of<T, Axes - 1, Index>{start, sizes_ + 1, strides_ + 1};
    }
};

template <class T, size_t Axes, class Traits = DefaultPtrTraits, class Index = long>
struct PackedTensorAccessor {
    T* data_;
    Index sizes_[Axes], strides_[Axes];
    Index size(Index axis) const { return sizes_[axis]; }
    Index stride(Index axis) const { return strides_[axis]; }
    T* data() const { return data_; }
    decltype(auto) operator[](Index index) const {
        return __slice_of<T, Axes, Index>{data_, sizes_, strides_}[index];
    }
};

template <class T, size_t Axes, class Traits = DefaultPtrTraits>
using PackedTensorAccessor32 = PackedTensorAccessor<T, Axes, Traits, int>;
template <class T, size_t Axes, class Traits = DefaultPtrTraits>
using PackedTensorAccessor64 = PackedTensorAccessor<T, Axes, Traits, long>;

}

namespace torch = at;
namespace c10 = at;
