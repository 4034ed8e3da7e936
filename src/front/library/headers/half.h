// Floats of 16 bits: half and bfloat16. Arithmetic is done in float and rounded once, which gives the same
// bits.

[[intrinsic("to_half")]] unsigned short __half_bits(float value);
[[intrinsic("to_half")]] unsigned short __half_bits(double value);
[[intrinsic("from_half")]] float __half_value(unsigned short bits);

unsigned short __bfloat16_bits(float value) {
    unsigned bits = __float_as_uint(value);
    return value != value ? 0x7fff : (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
}
float __bfloat16_value(unsigned short bits) { return __uint_as_float((unsigned)bits << 16); }

// `H` is the type, `H2` a pair of them, and `word` what the names of functions call it.
#define TYPES(H, H2, word) \
    struct H##_raw { unsigned short x; }; \
    struct H { \
        unsigned short __x; \
        H() = default; \
        H(float value) : __x(__##word##_bits(value)) {} \
        H(H##_raw raw) : __x(raw.x) {} \
        operator float() const { return __##word##_value(__x); } \
        operator float() const volatile { return __##word##_value(__x); } \
    }; \
    struct alignas(4) H2 { \
        H x, y; \
        H2() = default; \
        H2(H low, H high) : x(low), y(high) {} \
    };

#define CONVERSIONS(H, H2, word) \
    H __float2##word(float x) { return x; } \
    H __float2##word##_rn(float x) { return x; } \
    H __double2##word(double x) { return H##_raw{__##word##_bits(x)}; } \
    H __int2##word##_rn(int x) { return (float)x; } \
    H __uint2##word##_rn(unsigned x) { return (float)x; } \
    H __ushort_as_##word(unsigned short bits) { return H##_raw{bits}; } \
    H __short_as_##word(short bits) { return __ushort_as_##word(bits); } \
    H __float2##word##_rz(float x) { \
        H nearest = x; \
        return __ushort_as_##word(nearest.__x - (fabsf(nearest) > fabsf(x))); \
    } \
    float __##word##2float(H x) { return x; } \
    int __##word##2int_rn(H x) { return rintf(x); } \
    int __##word##2int_rz(H x) { return (float)x; } \
    unsigned short __##word##_as_ushort(H x) { return x.__x; } \
    short __##word##_as_short(H x) { return x.__x; } \
    H2 make_##word##2(H low, H high) { return H2(low, high); } \
    H2 __halves2##word##2(H low, H high) { return H2(low, high); } \
    H2 __##word##2##word##2(H x) { return H2(x, x); } \
    H2 __float2##word##2_rn(float x) { return H2(x, x); } \
    H2 __floats2##word##2_rn(float low, float high) { return H2(low, high); } \
    H2 __float22##word##2_rn(float2 pair) { return H2(pair.x, pair.y); } \
    float2 __##word##22float2(H2 pair) { return {pair.x, pair.y}; } \
    H __low2##word(H2 pair) { return pair.x; } \
    H __high2##word(H2 pair) { return pair.y; } \
    H2 __low2##word##2(H2 pair) { return H2(pair.x, pair.x); } \
    H2 __high2##word##2(H2 pair) { return H2(pair.y, pair.y); } \
    H2 __lows2##word##2(H2 a, H2 b) { return H2(a.x, b.x); } \
    H2 __highs2##word##2(H2 a, H2 b) { return H2(a.y, b.y); } \
    H2 __lowhigh2highlow(H2 pair) { return H2(pair.y, pair.x); } \
    float __low2float(H2 pair) { return pair.x; } \
    float __high2float(H2 pair) { return pair.y; }

#define BINARY(H, H2, name, value) \
    H name(H a, H b) { float x = a, y = b; return value; } \
    H2 name##2(H2 a, H2 b) { return H2(name(a.x, b.x), name(a.y, b.y)); }
#define ARITHMETIC(H, H2, name, op) \
    BINARY(H, H2, name, x op y) \
    H name##_rn(H a, H b) { return name(a, b); } \
    H2 name##2_rn(H2 a, H2 b) { return name##2(a, b); } \
    H operator op(H a, H b) { return (float)a op (float)b; } \
    H2 operator op(H2 a, H2 b) { return H2(a.x op b.x, a.y op b.y); } \
    H& operator op##=(H& a, H b) { return a = a op b; } \
    H2& operator op##=(H2& a, H2 b) { return a = a op b; }
#define COMPARISON(H, H2, name, op) \
    bool __h##name(H a, H b) { return (float)a op (float)b; } \
    H2 __h##name##2(H2 a, H2 b) { return H2(__h##name(a.x, b.x), __h##name(a.y, b.y)); } \
    bool __hb##name##2(H2 a, H2 b) { return __h##name(a.x, b.x) && __h##name(a.y, b.y); }
#define UNARY(H, H2, name, pair_name, value) \
    H name(H a) { float x = a; return value; } \
    H2 pair_name(H2 a) { return H2(name(a.x), name(a.y)); }
#define MATH(H, H2, name) UNARY(H, H2, h##name, h2##name, name##f(x))

#define OPERATIONS(H, H2) \
    ARITHMETIC(H, H2, __hadd, +) ARITHMETIC(H, H2, __hsub, -) ARITHMETIC(H, H2, __hmul, *) \
    ARITHMETIC(H, H2, __hdiv, /) \
    BINARY(H, H2, __hmin, fminf(x, y)) BINARY(H, H2, __hmax, fmaxf(x, y)) \
    COMPARISON(H, H2, eq, ==) COMPARISON(H, H2, ne, !=) COMPARISON(H, H2, lt, <) \
    COMPARISON(H, H2, le, <=) COMPARISON(H, H2, gt, >) COMPARISON(H, H2, ge, >=) \
    UNARY(H, H2, __hneg, __hneg2, -x) UNARY(H, H2, __habs, __habs2, fabsf(x)) \
    UNARY(H, H2, hrcp, h2rcp, 1 / x) \
    MATH(H, H2, sqrt) MATH(H, H2, rsqrt) MATH(H, H2, exp) MATH(H, H2, exp2) MATH(H, H2, log) \
    MATH(H, H2, log2) \
    MATH(H, H2, sin) MATH(H, H2, cos) MATH(H, H2, tanh) MATH(H, H2, floor) MATH(H, H2, ceil) \
    MATH(H, H2, rint) \
    H operator-(H a) { return -(float)a; } \
    H2 operator-(H2 a) { return H2(-a.x, -a.y); } \
    H2 __h2div(H2 a, H2 b) { return a / b; } \
    H __hfma(H a, H b, H c) { return fmaf(a, b, c); } \
    H2 __hfma2(H2 a, H2 b, H2 c) { return H2(__hfma(a.x, b.x, c.x), __hfma(a.y, b.y, c.y)); } \
    bool __hisnan(H a) { return isnan((float)a); } \
    int __hisinf(H a) { return isinf((float)a) ? ((float)a < 0 ? -1 : 1) : 0; }

#define ATOMICS(H, H2, op) \
    template <class Bits> [[intrinsic(#op)]] Bits __##op(Bits* address, Bits value); \
    H atomicAdd(H* address, H value) { return H##_raw{__##op(&address->__x, value.__x)}; } \
    H2 atomicAdd(H2* address, H2 value) { \
        return __builtin_bit_cast(H2, __##op((unsigned*)address, __builtin_bit_cast(unsigned, value))); \
    }

TYPES(__half, __half2, half)
CONVERSIONS(__half, __half2, half)
OPERATIONS(__half, __half2)
ATOMICS(__half, __half2, atomic_add_half)
typedef __half half;
typedef __half2 half2;

TYPES(__nv_bfloat16, __nv_bfloat162, bfloat16)
CONVERSIONS(__nv_bfloat16, __nv_bfloat162, bfloat16)
OPERATIONS(__nv_bfloat16, __nv_bfloat162)
ATOMICS(__nv_bfloat16, __nv_bfloat162, atomic_add_bfloat)
typedef __nv_bfloat16 nv_bfloat16;
typedef __nv_bfloat162 nv_bfloat162;
