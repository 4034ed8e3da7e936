// CUDA's arithmetic and conversions with a named rounding.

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
