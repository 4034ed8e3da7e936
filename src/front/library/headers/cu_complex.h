// <cuComplex.h>.

#define COMPLEX(C, Pair, T, f) \
    typedef Pair C; \
    C make_##C(T real, T imaginary) { return {real, imaginary}; } \
    T cuCreal##f(C z) { return z.x; } \
    T cuCimag##f(C z) { return z.y; } \
    T cuCabs##f(C z) { return hypot(z.x, z.y); } \
    C cuConj##f(C z) { return {z.x, -z.y}; } \
    C cuCadd##f(C a, C b) { return {a.x + b.x, a.y + b.y}; } \
    C cuCsub##f(C a, C b) { return {a.x - b.x, a.y - b.y}; } \
    C cuCmul##f(C a, C b) { return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x}; } \
    C cuCfma##f(C a, C b, C c) { return cuCadd##f(cuCmul##f(a, b), c); } \
    C cuCdiv##f(C a, C b) { \
        C product = cuCmul##f(a, cuConj##f(b)); \
        T norm = b.x * b.x + b.y * b.y; \
        return {product.x / norm, product.y / norm}; \
    }

COMPLEX(cuFloatComplex, float2, float, f)
COMPLEX(cuDoubleComplex, double2, double, )

typedef float2 cuComplex;
typedef float2 cufftComplex;
typedef double2 cufftDoubleComplex;
cuComplex make_cuComplex(float real, float imaginary) { return {real, imaginary}; }
cuDoubleComplex cuComplexFloatToDouble(cuComplex z) { return {z.x, z.y}; }
cuComplex cuComplexDoubleToFloat(cuDoubleComplex z) { return {(float)z.x, (float)z.y}; }
