// cuRAND. States have their real sizes, but every generator is XORWOW, seeded in a way of its own.

void __curand_differs() {
    __note("cuRAND's numbers here have the right distribution, but not cuRAND's own sequence");
}

struct curandStateXORWOW {
    unsigned d, v[5];
    int boxmuller_flag, boxmuller_flag_double;
    float boxmuller_extra;
    double boxmuller_extra_double;
};
struct alignas(16) curandStatePhilox4_32_10 : curandStateXORWOW { unsigned __rest[4]; };
struct curandStateMRG32k3a : curandStateXORWOW {};
typedef curandStateXORWOW curandState, curandState_t, curandStateXORWOW_t;
typedef curandStatePhilox4_32_10 curandStatePhilox4_32_10_t;
typedef curandStateMRG32k3a curandStateMRG32k3a_t;

#define STATE curandStateXORWOW* state

// The finaliser of SplitMix64.
size_t __scramble(size_t x) {
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
    x = (x ^ x >> 27) * 0x94d049bb133111eb;
    return x ^ x >> 31;
}

void curand_init(size_t seed, size_t sequence, size_t offset, STATE) {
    if (sequence == 0) __curand_differs();
    size_t a = __scramble(__scramble(__scramble(seed + 1) + sequence) + offset), b = __scramble(a + 1),
           c = __scramble(b + 1);
    *state = {(unsigned)a,
              {(unsigned)(a >> 32), (unsigned)b, (unsigned)(b >> 32), (unsigned)c, (unsigned)(c >> 32) | 1},
              0,
              0,
              0,
              0};
}

unsigned curand(STATE) {
    unsigned t = state->v[0] ^ state->v[0] >> 2, last = state->v[4];
    state->v[0] = state->v[1];
    state->v[1] = state->v[2];
    state->v[2] = state->v[3];
    state->v[3] = last;
    state->v[4] = last ^ last << 4 ^ t ^ t << 1;
    state->d += 362437;
    return state->v[4] + state->d;
}

float curand_uniform(STATE) { return curand(state) * 0x1p-32f + 0x1p-33f; }
double curand_uniform_double(STATE) { return curand(state) * 0x1p-32 + 0x1p-33; }

float2 curand_normal2(STATE) {
    float radius = sqrtf(-2 * logf(curand_uniform(state))), angle = 2 * CUDART_PI_F * curand_uniform(state);
    return {radius * sinf(angle), radius * cosf(angle)};
}

float curand_normal(STATE) {
    state->boxmuller_flag = !state->boxmuller_flag;
    if (!state->boxmuller_flag) return state->boxmuller_extra;
    float2 pair = curand_normal2(state);
    state->boxmuller_extra = pair.y;
    return pair.x;
}

double curand_normal_double(STATE) { return curand_normal(state); }
float curand_log_normal(STATE, float mean, float deviation) {
    return expf(mean + deviation * curand_normal(state));
}
uint4 curand4(STATE) { return {curand(state), curand(state), curand(state), curand(state)}; }
float4 curand_uniform4(STATE) {
    return {curand_uniform(state), curand_uniform(state), curand_uniform(state), curand_uniform(state)};
}
float4 curand_normal4(STATE) {
    return {curand_normal(state), curand_normal(state), curand_normal(state), curand_normal(state)};
}

// The host's interface.

enum curandStatus { CURAND_STATUS_SUCCESS };
enum curandRngType {
    CURAND_RNG_PSEUDO_DEFAULT, CURAND_RNG_PSEUDO_XORWOW, CURAND_RNG_PSEUDO_MRG32K3A, CURAND_RNG_PSEUDO_MTGP32,
    CURAND_RNG_PSEUDO_MT19937, CURAND_RNG_PSEUDO_PHILOX4_32_10
};
typedef curandStatus curandStatus_t;
typedef curandRngType curandRngType_t;
typedef curandStateXORWOW* curandGenerator_t;

curandStatus curandSetPseudoRandomGeneratorSeed(STATE, size_t seed) {
    curand_init(seed, 0, 0, state);
    return CURAND_STATUS_SUCCESS;
}
curandStatus curandDestroyGenerator(STATE) { __delete(state); return CURAND_STATUS_SUCCESS; }
curandStatus curandSetStream(STATE, cudaStream_t stream) { return CURAND_STATUS_SUCCESS; }
curandStatus curandCreateGenerator(curandGenerator_t* generator, curandRngType type) {
    return curandSetPseudoRandomGeneratorSeed(*generator = (curandGenerator_t)__new(sizeof **generator), 0);
}

#define GENERATE(name, T, value, ...) \
    curandStatus name(STATE, T* output, size_t count, ##__VA_ARGS__) { \
        T* values = (T*)__new(count * sizeof(T)); \
        for (size_t i = 0; i < count; i++) values[i] = value; \
        cudaMemcpy(output, values, count * sizeof(T), cudaMemcpyDefault); \
        __delete(values); \
        return CURAND_STATUS_SUCCESS; \
    }
GENERATE(curandGenerate, unsigned, curand(state))
GENERATE(curandGenerateUniform, float, curand_uniform(state))
GENERATE(curandGenerateUniformDouble, double, curand_uniform_double(state))
GENERATE(curandGenerateNormal, float, mean + deviation * curand_normal(state), float mean, float deviation)
GENERATE(curandGenerateNormalDouble, double, mean + deviation * curand_normal(state),
         double mean, double deviation)
