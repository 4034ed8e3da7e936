// Mathematics, for both sides. CUDA's fast and directed-rounding forms give the ordinary, nearest result.

// Each function has four forms: for double, for float, with the suffix `f`, and for other arguments.
#define UNARY(name) \
    [[intrinsic(#name)]] double name(double x); \
    [[intrinsic(#name)]] float name(float x); \
    [[intrinsic(#name)]] float name##f(float x); \
    template <class T> double name(T x) { return name((double)x); }
#define BINARY(name) \
    [[intrinsic(#name)]] double name(double x, double y); \
    [[intrinsic(#name)]] float name(float x, float y); \
    [[intrinsic(#name)]] float name##f(float x, float y); \
    template <class A, class B> double name(A x, B y) { return name((double)x, (double)y); }
#define DERIVED_UNARY(name, value) \
    double name(double x) { return value; } \
    float name(float x) { return name((double)x); } \
    float name##f(float x) { return name((double)x); } \
    template <class T> double name(T x) { return name((double)x); }
#define DERIVED_BINARY(name, value) \
    double name(double x, double y) { return value; } \
    float name(float x, float y) { return name((double)x, (double)y); } \
    float name##f(float x, float y) { return name((double)x, (double)y); } \
    template <class A, class B> double name(A x, B y) { return name((double)x, (double)y); }

UNARY(fabs) UNARY(sqrt) UNARY(cbrt) UNARY(floor) UNARY(ceil) UNARY(trunc) UNARY(round) UNARY(rint)
UNARY(exp) UNARY(exp2) UNARY(expm1) UNARY(log) UNARY(log2) UNARY(log10) UNARY(log1p)
UNARY(sin) UNARY(cos) UNARY(tan) UNARY(asin) UNARY(acos) UNARY(atan) UNARY(tanh)
UNARY(rsqrt) UNARY(erf) UNARY(erfc) UNARY(lgamma)
BINARY(fmin) BINARY(fmax) BINARY(copysign) BINARY(fmod) BINARY(pow) BINARY(atan2)

// Newton's method, from Winitzki's approximation.
double __invert_erf(double y) {
    double tail = log(1 - y * y), middle = 2 / (M_PI * 0.147) + tail / 2;
    double x = copysign(sqrt(sqrt(middle * middle - tail / 0.147) - middle), y);
    for (int i = 0; i < 3; i++) x -= (erf(x) - y) * exp(x * x) / M_2_SQRTPI;
    return fabs(y) == 1 ? y * INFINITY : x;
}

DERIVED_UNARY(rcbrt, 1 / cbrt(x))
DERIVED_UNARY(nearbyint, rint(x))
DERIVED_UNARY(exp10, pow(10.0, x))
DERIVED_UNARY(sinh, (expm1(x) - expm1(-x)) / 2)
DERIVED_UNARY(cosh, (exp(x) + exp(-x)) / 2)
DERIVED_UNARY(asinh, copysign(log1p(fabs(x) + x * x / (1 + sqrt(1 + x * x))), x))
DERIVED_UNARY(acosh, log(x + sqrt(x * x - 1)))
DERIVED_UNARY(atanh, log1p(2 * x / (1 - x)) / 2)
DERIVED_UNARY(sinpi, x == floor(x) ? 0 * x : sin(M_PI * fmod(x, 2.0)))
DERIVED_UNARY(cospi, sinpi(x + 0.5))
DERIVED_UNARY(normcdf, erfc(-x * M_SQRT1_2) / 2)
DERIVED_UNARY(tgamma, x < 0 ? M_PI / (sinpi(x) * exp(lgamma(1 - x)))
                            : x == floor(x) ? round(exp(lgamma(x))) : exp(lgamma(x)))
DERIVED_UNARY(erfinv, __invert_erf(x))
DERIVED_UNARY(normcdfinv, M_SQRT2 * erfinv(2 * x - 1))
DERIVED_UNARY(logb, floor(log2(fabs(x))))
DERIVED_BINARY(hypot, sqrt(x * x + y * y))
DERIVED_BINARY(rhypot, 1 / sqrt(x * x + y * y))
DERIVED_BINARY(fdim, x > y ? x - y : 0)
DERIVED_BINARY(remainder, x - y * rint(x / y))

[[intrinsic("fma")]] double fma(double x, double y, double z);
[[intrinsic("fma")]] float fma(float x, float y, float z);
[[intrinsic("fma")]] float fmaf(float x, float y, float z);
template <class A, class B, class C> double fma(A x, B y, C z) {
    return fma((double)x, (double)y, (double)z);
}

double fabsl(double x) { return fabs(x); }
double sqrtl(double x) { return sqrt(x); }
double powl(double x, double y) { return pow(x, y); }
float fdividef(float x, float y) { return x / y; }
float norm3df(float x, float y, float z) { return sqrtf(x * x + y * y + z * z); }
float rnorm3df(float x, float y, float z) { return 1 / norm3df(x, y, z); }
double norm3d(double x, double y, double z) { return sqrt(x * x + y * y + z * z); }

long lround(double x) { return round(x); }
long lroundf(float x) { return round(x); }
long long llround(double x) { return round(x); }
long long llroundf(float x) { return round(x); }
long lrint(double x) { return rint(x); }
long lrintf(float x) { return rint(x); }
long long llrint(double x) { return rint(x); }
long long llrintf(float x) { return rint(x); }

double ldexp(double x, int power) { return x * exp2(power / 2) * exp2(power - power / 2); }
float ldexpf(float x, int power) { return ldexp(x, power); }
double scalbn(double x, int power) { return ldexp(x, power); }
float scalbnf(float x, int power) { return ldexp(x, power); }
int ilogb(double x) { return logb(x); }
int ilogbf(float x) { return logb(x); }

double frexp(double x, int* power) {
    *power = x == 0 ? 0 : (int)(__builtin_bit_cast(long, x) >> 52 & 0x7ff) - 1022;
    return ldexp(x, -*power);
}
float frexpf(float x, int* power) { return frexp(x, power); }
template <class T> T modf(double x, T* whole) { return x - (*whole = trunc(x)); }
float modff(float x, float* whole) { return modf(x, whole); }

float nextafterf(float x, float towards) {
    if (x == 0 && towards != 0) return copysignf(1e-45f, towards);
    return x == towards
               ? x
               : __builtin_bit_cast(float, __builtin_bit_cast(int, x) + ((x < towards) == (x > 0) ? 1 : -1));
}

template <class T> void sincos(double x, T* sine, T* cosine) { *sine = sin(x); *cosine = cos(x); }
template <class T> void sincospi(double x, T* sine, T* cosine) { *sine = sinpi(x); *cosine = cospi(x); }
void sincosf(float x, float* sine, float* cosine) { sincos(x, sine, cosine); }
void sincospif(float x, float* sine, float* cosine) { sincospi(x, sine, cosine); }

double nan(const char*) { return NAN; }
float nanf(const char*) { return NAN; }
template <class T> bool isnan(T x) { return x != x; }
template <class T> bool isinf(T x) { return fabs(x) == INFINITY; }
template <class T> bool isfinite(T x) { return fabs(x) < INFINITY; }
bool signbit(double x) { return __builtin_bit_cast(long, x) < 0; }

constexpr int abs(int x) { return x < 0 ? -x : x; }
constexpr long abs(long x) { return x < 0 ? -x : x; }
constexpr long long abs(long long x) { return x < 0 ? -x : x; }
constexpr unsigned abs(unsigned x) { return x; }
[[intrinsic("fabs")]] float abs(float x);
[[intrinsic("fabs")]] double abs(double x);
constexpr long labs(long x) { return abs(x); }
constexpr long long llabs(long long x) { return abs(x); }

// Unlike those of `std`, these take two different types.
#define EXTREMUM(name, real, op) \
    constexpr int name(int a, int b) { return a op b ? a : b; } \
    [[intrinsic(#real)]] float name(float a, float b); \
    [[intrinsic(#real)]] double name(double a, double b); \
    template <class A, class B> constexpr auto name(A a, B b) { \
        typedef decltype(a + b) T; \
        if constexpr (__same<T, float>::value || __same<T, double>::value) return real((T)a, (T)b); \
        else return (T)a op (T)b ? (T)a : (T)b; \
    } \
    constexpr unsigned u##name(unsigned a, unsigned b) { return name(a, b); } \
    constexpr long long ll##name(long long a, long long b) { return name(a, b); } \
    constexpr unsigned long long ull##name(unsigned long long a, unsigned long long b) { return name(a, b); }

EXTREMUM(min, fmin, <)
EXTREMUM(max, fmax, >)
