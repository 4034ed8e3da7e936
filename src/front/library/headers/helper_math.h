// A stand-in for the samples' helper_math.h: arithmetic on vector types, element by element.

// `F(a.x, b.x), F(a.y, b.y), …`, where each operand is a vector (`PART`) or a scalar (`WHOLE`).
#define PART(vector, axis) vector.axis
#define WHOLE(scalar, axis) scalar
#define EACH2(F, A, B) F(A(a, x), B(b, x)), F(A(a, y), B(b, y))
#define EACH3(F, A, B) EACH2(F, A, B), F(A(a, z), B(b, z))
#define EACH4(F, A, B) EACH3(F, A, B), F(A(a, w), B(b, w))
#define ADD(a, b) a + b
#define SUBTRACT(a, b) a - b
#define MULTIPLY(a, b) a * b
#define DIVIDE(a, b) a / b
#define SECOND(a, b) b

#define OPERATOR(V, T, EACH, op, F) \
    V operator op(V a, V b) { return {EACH(F, PART, PART)}; } \
    V operator op(V a, T b) { return {EACH(F, PART, WHOLE)}; } \
    V operator op(T a, V b) { return {EACH(F, WHOLE, PART)}; } \
    template <class Operand> void operator op##=(V& a, Operand b) { a = a op b; }

#define ARITHMETIC(V, T, EACH, lesser, greater, sum) \
    OPERATOR(V, T, EACH, +, ADD) OPERATOR(V, T, EACH, -, SUBTRACT) OPERATOR(V, T, EACH, *, MULTIPLY) \
    OPERATOR(V, T, EACH, /, DIVIDE) \
    V operator-(V a) { return (T)0 - a; } \
    V make_##V(T b) { return {EACH(SECOND, WHOLE, WHOLE)}; } \
    V lesser(V a, V b) { return {EACH(lesser, PART, PART)}; } \
    V greater(V a, V b) { return {EACH(greater, PART, PART)}; } \
    V clamp(V a, V low, V high) { return greater(low, lesser(a, high)); } \
    V clamp(V a, T low, T high) { return clamp(a, make_##V(low), make_##V(high)); } \
    T dot(V a, V b) { V p = a * b; return sum; }

#define FLOOR(a, b) floorf(a)
#define ABSOLUTE(a, b) fabsf(a)
#define GEOMETRY(V, EACH) \
    float length(V a) { return sqrtf(dot(a, a)); } \
    V normalize(V a) { return a * rsqrtf(dot(a, a)); } \
    V lerp(V a, V b, float t) { return a + t * (b - a); } \
    V floorf(V a) { return {EACH(FLOOR, PART, PART)}; } \
    V fabs(V a) { return {EACH(ABSOLUTE, PART, PART)}; }

#define VECTORS(n, sum) \
    ARITHMETIC(float##n, float, EACH##n, fminf, fmaxf, sum) \
    ARITHMETIC(int##n, int, EACH##n, min, max, sum) \
    GEOMETRY(float##n, EACH##n)

VECTORS(2, p.x + p.y)
VECTORS(3, p.x + p.y + p.z)
VECTORS(4, p.x + p.y + p.z + p.w)

float lerp(float a, float b, float t) { return a + t * (b - a); }
#define CLAMP(T) T clamp(T value, T low, T high) { return max(low, min(value, high)); }
CLAMP(float) CLAMP(int) CLAMP(unsigned)
float3 cross(float3 a, float3 b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
float3 reflect(float3 ray, float3 normal) { return ray - 2.0f * normal * dot(normal, ray); }

float2 make_float2(float3 a) { return {a.x, a.y}; }
float3 make_float3(float2 a, float z = 0) { return {a.x, a.y, z}; }
float3 make_float3(float4 a) { return {a.x, a.y, a.z}; }
float3 make_float3(int3 a) { return make_float3(a.x, a.y, a.z); }
float4 make_float4(float3 a, float w = 0) { return {a.x, a.y, a.z, w}; }
int3 make_int3(float3 a) { return make_int3(a.x, a.y, a.z); }
