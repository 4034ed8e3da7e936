// The integer types, and the services that every other header is built on.

typedef unsigned long size_t;
typedef long ssize_t;
typedef long ptrdiff_t;
typedef long intptr_t;
typedef unsigned long uintptr_t;
typedef long intmax_t;
typedef unsigned long uintmax_t;
typedef signed char int8_t;
typedef short int16_t;
typedef int int32_t;
typedef long int64_t;
typedef unsigned char uint8_t;
typedef unsigned short uint16_t;
typedef unsigned uint32_t;
typedef unsigned long uint64_t;
typedef long int_fast32_t;
typedef unsigned long uint_fast32_t;
typedef long int_fast64_t;
typedef unsigned long uint_fast64_t;
typedef unsigned char u_char;
typedef unsigned char u_int8_t;
typedef unsigned u_int32_t;
typedef unsigned long u_int64_t;
typedef unsigned short ushort;
typedef unsigned uint;
typedef unsigned long ulong;
typedef int wchar_t;
typedef unsigned short char16_t;
typedef unsigned char32_t;
typedef decltype(nullptr) nullptr_t;
typedef char* va_list;

namespace std {
template <class T> struct initializer_list {
    const T* first;
    size_t count;
    constexpr const T* begin() const { return first; }
    constexpr const T* end() const { return first + count; }
    constexpr size_t size() const { return count; }
};
}

template <class A, class B> struct __same { static constexpr bool value = false; };
template <class A> struct __same<A, A> { static constexpr bool value = true; };

// The widest integer, of up to four bytes, that an alignment allows.
template <size_t Align> struct __word { typedef unsigned type; };
template <> struct __word<1> { typedef unsigned char type; };
template <> struct __word<2> { typedef unsigned short type; };

// The bytes of a `T`, as such integers.
template <class T> struct __parts_of {
    typedef typename __word<alignof(T)>::type Word;
    static constexpr int count = sizeof(T) / sizeof(Word);
    Word at[sizeof(T) / sizeof(Word)];
};

[[intrinsic("exit")]] void __exit(int status);
[[intrinsic("fail")]] void __fail(const char* format, ...);
[[intrinsic("warn")]] void __warn(const char* format, ...);
[[intrinsic("note")]] void __note(const char* text);

enum __memory_kind {
    __unmapped, __host_memory, __pinned_memory, __managed_memory, __device_memory, __constant_memory,
    __uncounted_memory
};

[[intrinsic("allocate")]] void* __allocate(__memory_kind kind, size_t bytes);
[[intrinsic("free")]] int __free(const void* pointer);
[[intrinsic("kind_of")]] __memory_kind __kind_of(const void* pointer);
[[intrinsic("set_kind")]] void __set_kind(const void* pointer, __memory_kind kind);
[[intrinsic("extent")]] size_t __extent(const void* pointer);
[[intrinsic("mem_move")]] void* __move_bytes(void* to, const void* from, size_t bytes);
[[intrinsic("mem_set")]] void* __set_bytes(void* to, int byte, size_t bytes);

// The memory holds zeros.
void* __new(size_t bytes) {
    return __allocate(__builtin_is_device() ? __device_memory : __host_memory, bytes);
}

void __delete(void* pointer) {
    if (pointer && !__free(pointer)) __warn("this frees memory that is not allocated, or is freed already");
}

void __uncaught(const char* what) { __fail("the program ends with an uncaught exception: %s", what); }

void __assertion_fails(const char* condition) {
    if (__builtin_is_device())
        __warn("the assertion `%s` fails, which would stop the kernel on a GPU", condition);
    else __fail("the assertion `%s` fails", condition);
}
