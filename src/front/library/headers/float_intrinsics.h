// CUDA's fast functions, and its ways to reach the bits of a float.

#define FAST(name) [[intrinsic(#name)]] float __##name##f(float x);
FAST(exp) FAST(log) FAST(log2) FAST(log10) FAST(sin) FAST(cos) FAST(tan) FAST(tanh)
[[intrinsic("pow")]] float __powf(float x, float y);
float __exp10f(float x) { return exp10f(x); }
[[intrinsic("fast_divide")]] float __fdividef(float x, float y);
float __frsqrt_rn(float x) { return rsqrtf(x); }
float __saturatef(float x) { return fminf(fmaxf(x, 0), 1); }
float saturate(float x) { return __saturatef(x); }
void __sincosf(float x, float* sine, float* cosine) { sincosf(x, sine, cosine); }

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
