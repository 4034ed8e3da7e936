// CUDA's fast functions, its arithmetic with a named rounding, and its conversions.

#define FAST(name) [[intrinsic(#name)]] float __##name##f(float x);
FAST(exp) FAST(log) FAST(log2) FAST(log10) FAST(sin) FAST(cos) FAST(tan) FAST(tanh)
[[intrinsic("pow")]] float __powf(float x, float y);
float __exp10f(float x) { return exp10f(x); }
float __fdividef(float x, float y) { return x / y; }
float __frsqrt_rn(float x) { return rsqrtf(x); }
float __saturatef(float x) { return fminf(fmaxf(x, 0), 1); }
float saturate(float x) { return __saturatef(x); }
void __sincosf(float x, float* sine, float* cosine) { sincosf(x, sine, cosine); }

// `whole` rounds to an integer. Results that are floats round to nearest, whatever the mode.
#define ROUNDING(mode, whole) \
    float __fadd_##mode(float x, float y) { return x + y; } \
    float __fsub_##mode(float x, float y) { return x - y; } \
    float __fmul_##mode(float x, float y) { return x * y; } \
    float __fdiv_##mode(float x, float y) { return x / y; } \
    float __frcp_##mode(float x) { return 1 / x; } \
    float __fsqrt_##mode(float x) { return sqrt(x); } \
    float __fmaf_##mode(float x, float y, float z) { return fma(x, y, z); } \
    double __dadd_##mode(double x, double y) { return x + y; } \
    double __dsub_##mode(double x, double y) { return x - y; } \
    double __dmul_##mode(double x, double y) { return x * y; } \
    double __ddiv_##mode(double x, double y) { return x / y; } \
    double __drcp_##mode(double x) { return 1 / x; } \
    double __dsqrt_##mode(double x) { return sqrt(x); } \
    double __fma_##mode(double x, double y, double z) { return fma(x, y, z); } \
    float __double2float_##mode(double x) { return x; } \
    CONVERSIONS(int, int, mode, whole) \
    CONVERSIONS(uint, unsigned, mode, whole) \
    CONVERSIONS(ll, long long, mode, whole) \
    CONVERSIONS(ull, unsigned long long, mode, whole)
#define CONVERSIONS(name, T, mode, whole) \
    T __float2##name##_##mode(float x) { return whole(x); } \
    T __double2##name##_##mode(double x) { return whole(x); } \
    float __##name##2float_##mode(T x) { return x; } \
    double __##name##2double_##mode(T x) { return x; }

ROUNDING(rn, rint)
ROUNDING(rz, trunc)
ROUNDING(ru, ceil)
ROUNDING(rd, floor)

#define REINTERPRET(name, From, To) To name(From x) { return __builtin_bit_cast(To, x); }
REINTERPRET(__float_as_int, float, int)
REINTERPRET(__float_as_uint, float, unsigned)
REINTERPRET(__int_as_float, int, float)
REINTERPRET(__uint_as_float, unsigned, float)
REINTERPRET(__double_as_longlong, double, long long)
REINTERPRET(__longlong_as_double, long long, double)

int __double2hiint(double x) { return __double_as_longlong(x) >> 32; }
int __double2loint(double x) { return __double_as_longlong(x); }
double __hiloint2double(int high, int low) {
    return __longlong_as_double((long long)high << 32 | (unsigned)low);
}
