// CUDA's operations on the two halves or four bytes of a word.

template <class T> int __part(unsigned word, int i) { return (T)(word >> 8 * sizeof(T) * i); }

template <class T> int __saturated(int value) {
    int low = (T)-1 < 0 ? -(1 << (8 * sizeof(T) - 1)) : 0;
    return min(max(value, low), low + (1 << 8 * sizeof(T)) - 1);
}

// `value` is worked out from the parts `x` and `y`, which have the type `T`.
#define EACH_PART(name, Part, value) \
    unsigned name(unsigned a, unsigned b = 0) { \
        typedef Part T; \
        unsigned result = 0, bits = 8 * sizeof(T); \
        for (int i = 0; i < 4 / sizeof(T); i++) { \
            int x = __part<T>(a, i), y = __part<T>(b, i); \
            result |= ((value) & ((1 << bits) - 1)) << bits * i; \
        } \
        return result; \
    }
#define SIGNED(name, value) EACH_PART(name##2, short, value) EACH_PART(name##4, signed char, value)
#define UNSIGNED(name, value) \
    EACH_PART(name##2, unsigned short, value) EACH_PART(name##4, unsigned char, value)
#define BOTH(name, value) SIGNED(name##s, value) UNSIGNED(name##u, value)

UNSIGNED(__vadd, x + y) SIGNED(__vaddss, __saturated<T>(x + y)) UNSIGNED(__vaddus, __saturated<T>(x + y))
UNSIGNED(__vsub, x - y) SIGNED(__vsubss, __saturated<T>(x - y)) UNSIGNED(__vsubus, __saturated<T>(x - y))
SIGNED(__vabs, abs(x)) SIGNED(__vabsss, __saturated<T>(abs(x)))
SIGNED(__vneg, -x) SIGNED(__vnegss, __saturated<T>(-x))
SIGNED(__vavgs, (x + y + (x + y >= 0)) >> 1) UNSIGNED(__vavgu, (x + y + 1) >> 1)
UNSIGNED(__vhaddu, (x + y) >> 1)
BOTH(__vabsdiff, abs(x - y)) BOTH(__vmin, min(x, y)) BOTH(__vmax, max(x, y))
UNSIGNED(__vcmpeq, -(x == y)) UNSIGNED(__vcmpne, -(x != y))
BOTH(__vcmplt, -(x < y)) BOTH(__vcmple, -(x <= y)) BOTH(__vcmpgt, -(x > y)) BOTH(__vcmpge, -(x >= y))
UNSIGNED(__vseteq, x == y) UNSIGNED(__vsetne, x != y)
BOTH(__vsetlt, x < y) BOTH(__vsetle, x <= y) BOTH(__vsetgt, x > y) BOTH(__vsetge, x >= y)

template <class A, class B> int __dot_parts(unsigned a, unsigned b) {
    int sum = 0;
    for (int i = 0; i < 4 / sizeof(A); i++) sum += __part<A>(a, i) * __part<B>(b, i);
    return sum;
}

unsigned __vsadu4(unsigned a, unsigned b) {
    return __dot_parts<uint8_t, uint8_t>(__vabsdiffu4(a, b), 0x01010101);
}
unsigned __vsads4(unsigned a, unsigned b) {
    return __dot_parts<uint8_t, uint8_t>(__vabsdiffs4(a, b), 0x01010101);
}
unsigned __vsadu2(unsigned a, unsigned b) {
    return __dot_parts<uint16_t, uint8_t>(__vabsdiffu2(a, b), 0x0101);
}
unsigned __vsads2(unsigned a, unsigned b) {
    return __dot_parts<uint16_t, uint8_t>(__vabsdiffs2(a, b), 0x0101);
}

#define DOT_PRODUCTS(T, Byte, Half, Bytes) \
    T __dp4a(T a, T b, T sum) { return sum + __dot_parts<Byte, Byte>(a, b); } \
    T __dp4a(Bytes a, Bytes b, T sum) { return sum + a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w; } \
    T __dp2a_lo(T a, T b, T sum) { return sum + __dot_parts<Half, Byte>(a, b); } \
    T __dp2a_hi(T a, T b, T sum) { return sum + __dot_parts<Half, Byte>(a, b >> 16); }

DOT_PRODUCTS(int, int8_t, int16_t, char4)
DOT_PRODUCTS(unsigned, uint8_t, uint16_t, uchar4)
