// Thrust's vectors and its commonest algorithms. The vectors are in managed memory, and the algorithms run on
// the host.

namespace thrust {

template <class T> struct device_ptr {
    T* __raw;
    explicit device_ptr(T* raw = nullptr) : __raw(raw) {
        if (!__builtin_is_device() && __kind_of(raw) == __device_memory) __set_kind(raw, __managed_memory);
    }
    T* get() const { return __raw; }
    operator T*() const { return __raw; }
    template <class Index> device_ptr operator+(Index offset) const { return device_ptr(__raw + offset); }
};

template <class T> device_ptr<T> device_pointer_cast(T* raw) { return device_ptr<T>(raw); }
template <class T> T* raw_pointer_cast(device_ptr<T> pointer) { return pointer.get(); }
template <class T> T* raw_pointer_cast(T* pointer) { return pointer; }

template <class T> struct device_allocator : std::allocator<T> {
    T* allocate(size_t count) { return (T*)__allocate(__managed_memory, count * sizeof(T)); }
};

template <class T, class Allocator = std::allocator<T>> struct host_vector : std::vector<T, Allocator> {
    typedef std::vector<T, Allocator> Base;
#define CONSTRUCTORS(name) \
    name() {} \
    explicit name(size_t count, const T& value = T()) : Base(count, value) {} \
    name(std::initializer_list<T> values) : Base(values) {} \
    template <class It, class = decltype(*std::declval<It>())> \
    name(It first, It last) : Base(first, last) {} \
    template <class U, class A> name(const std::vector<U, A>& other) : Base(other.begin(), other.end()) {} \
    template <class U, class A> name& operator=(const std::vector<U, A>& other) { \
        this->assign(other.begin(), other.end()); \
        return *this; \
    }
    CONSTRUCTORS(host_vector)
};

template <class T> struct device_vector : std::vector<T, device_allocator<T>> {
    typedef std::vector<T, device_allocator<T>> Base;
    CONSTRUCTORS(device_vector)
    device_ptr<T> data() const { return device_ptr<T>((T*)Base::data()); }
};

using std::plus;
using std::minus;
using std::multiplies;
using std::less;
using std::greater;
using std::pair;
using std::swap;
template <class T> struct maximum { T operator()(T a, T b) const { return a < b ? b : a; } };
template <class T> struct minimum { T operator()(T a, T b) const { return b < a ? b : a; } };

struct __policy {};
constexpr __policy device = {}, host = {};

template <class T> T __unwrapped(T argument) { return argument; }
template <class T> T* __unwrapped(device_ptr<T> pointer) { return pointer.get(); }

template <class It, class T = int> void __sequence(It first, It last, T value = 0, T step = 1) {
    for (; first != last; ++first, value += step) *first = value;
}
template <class It, class Out, class T = std::remove_cvref_t<decltype(*std::declval<It>())>>
Out __exclusive_scan(It first, It last, Out out, T total = T()) {
    return std::exclusive_scan(first, last, out, total);
}

#define ALGORITHM(name, implementation) \
    template <class... Arguments> auto name(Arguments... arguments) { \
        __note("Thrust's algorithms run on the host here, so their memory accesses are not counted"); \
        return implementation(thrust::__unwrapped(arguments)...); \
    } \
    template <class It, class... Arguments> auto name(__policy, It first, Arguments... arguments) { \
        if constexpr (std::is_pointer_v<It>) thrust::device_pointer_cast(first); \
        return thrust::name(first, arguments...); \
    }
#define STANDARD(name) ALGORITHM(name, std::name)
STANDARD(copy) STANDARD(copy_if) STANDARD(fill) STANDARD(generate) STANDARD(transform) STANDARD(for_each)
STANDARD(reverse) STANDARD(reduce) STANDARD(count) STANDARD(count_if) STANDARD(equal) STANDARD(inner_product)
STANDARD(inclusive_scan) STANDARD(transform_reduce) STANDARD(sort) STANDARD(stable_sort) STANDARD(min_element)
STANDARD(max_element)
ALGORITHM(sequence, thrust::__sequence) ALGORITHM(exclusive_scan, thrust::__exclusive_scan)

}
