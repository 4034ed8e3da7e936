// <random>, which gives the numbers that libstdc++ gives.

[[intrinsic("twister")]] unsigned __twist(unsigned* state);

namespace std {

#define ENGINE(name, least, greatest, default_seed) \
    typedef size_t result_type; \
    static constexpr size_t min() { return least; } \
    static constexpr size_t max() { return greatest; } \
    name(size_t value = default_seed) { seed(value); } \
    void discard(size_t count) { while (count--) (*this)(); }

struct mt19937 {
    ENGINE(mt19937, 0, UINT_MAX, 5489)
    void seed(size_t value) {
        __state[0] = value;
        __state[624] = 624;
        for (int i = 1; i < 624; i++) __state[i] = 1812433253 * (__state[i - 1] ^ __state[i - 1] >> 30) + i;
    }
    size_t operator()() { return __twist(__state); }
    unsigned __state[625];
};

struct mt19937_64 {
    ENGINE(mt19937_64, 0, ULONG_MAX, 5489)
    void seed(size_t value) {
        __state[__index = 0] = value;
        for (int i = 1; i < 312; i++)
            __state[i] = 6364136223846793005 * (__state[i - 1] ^ __state[i - 1] >> 62) + i;
    }
    size_t operator()() {
        int i = std::exchange(__index, (__index + 1) % 312);
        size_t mixed = (__state[i] & ~0x7ffffffful) | (__state[__index] & 0x7fffffff);
        size_t x = __state[i] = __state[(i + 156) % 312] ^ mixed >> 1 ^ (mixed & 1) * 0xb5026f5aa96619e9;
        x ^= x >> 29 & 0x5555555555555555;
        x ^= x << 17 & 0x71d67fffeda60000;
        x ^= x << 37 & 0xfff7eee000000000;
        return x ^ x >> 43;
    }
    size_t __state[312];
    int __index;
};

template <size_t Multiplier> struct __lehmer {
    ENGINE(__lehmer, 1, INT_MAX - 1, 1)
    void seed(size_t value) { __state = value % INT_MAX ? value % INT_MAX : 1; }
    size_t operator()() { return __congruential(&__state, Multiplier, 0, INT_MAX); }
    size_t __state;
};
typedef __lehmer<16807> minstd_rand0, default_random_engine;
typedef __lehmer<48271> minstd_rand;

struct random_device {
    typedef unsigned result_type;
    static constexpr unsigned min() { return 0; }
    static constexpr unsigned max() { return UINT_MAX; }
    unsigned operator()() {
        static size_t state;
        __note("`std::random_device` gives the same numbers in every run here");
        return __congruential(&state, 6364136223846793005, 1442695040888963407, 0) >> 32;
    }
};

// A number from 0 to `range`, without bias.
template <class Engine> size_t __uniform_up_to(Engine& engine, size_t range) {
    constexpr size_t span = (size_t)Engine::max() - Engine::min();
    size_t count = range + 1, value;
    if (range == span) return engine() - Engine::min();
    if (range > span) {
        size_t high;
        do
            high = (span + 1) * std::__uniform_up_to(engine, range / (span + 1 + !(span + 1))),
            value = high + (engine() - Engine::min());
        while (value > range || value < high);
        return value;
    }
    if (span == UINT_MAX || span == ULONG_MAX) {
        do value = engine();
        while ((value * count & span) < count && (value * count & span) < (-count & span) % count);
        return span == UINT_MAX ? value * count >> 32 : __umul64hi(value, count);
    }
    do value = engine() - Engine::min();
    while (value >= span / count * count);
    return value / (span / count);
}

// A number from 0 up to 1, from as many draws as its digits need.
template <class T, class Engine> T __canonical(Engine& engine) {
    constexpr double span = (double)Engine::max() - Engine::min() + 1;
    T sum = engine() - Engine::min(), scale = span;
    if (sizeof(T) == 8 && span < 0x1p53) sum += (T)(engine() - Engine::min()) * scale, scale *= span;
    return sum < scale ? sum / scale : sizeof(T) == 8 ? (T)(1 - 0x1p-53) : (T)(1 - 0x1p-24);
}

template <class T = int> struct uniform_int_distribution {
    explicit uniform_int_distribution(T low = 0, T high = numeric_limits<T>::max())
        : __low(low), __high(high) {}
    template <class Engine> T operator()(Engine& engine) const {
        return __low + std::__uniform_up_to(engine, (size_t)__high - (size_t)__low);
    }
    T __low, __high;
};

template <class T = double> struct uniform_real_distribution {
    explicit uniform_real_distribution(T low = 0, T high = 1) : __low(low), __high(high) {}
    template <class Engine> T operator()(Engine& engine) const {
        return __canonical<T>(engine) * (__high - __low) + __low;
    }
    T __low, __high;
};

struct bernoulli_distribution {
    explicit bernoulli_distribution(double chance = 0.5) : __chance(chance) {}
    template <class Engine> bool operator()(Engine& engine) const {
        return __canonical<double>(engine) < __chance;
    }
    double __chance;
};

template <class T = double> struct exponential_distribution {
    explicit exponential_distribution(T rate = 1) : __rate(rate) {}
    template <class Engine> T operator()(Engine& engine) const {
        return -log(1 - __canonical<T>(engine)) / __rate;
    }
    T __rate;
};

// Marsaglia's polar method, which makes two numbers at a time.
template <class T = double> struct normal_distribution {
    explicit normal_distribution(T mean = 0, T deviation = 1) : __mean(mean), __deviation(deviation) {}
    template <class Engine> T operator()(Engine& engine) {
        if (!(__has_spare = !__has_spare)) return __spare * __deviation + __mean;
        T x, y, square;
        do x = 2 * __canonical<T>(engine) - 1, y = 2 * __canonical<T>(engine) - 1, square = x * x + y * y;
        while (square > 1 || square == 0);
        T scale = sqrt(-2 * log(square) / square);
        __spare = x * scale;
        return y * scale * __deviation + __mean;
    }
    T __mean, __deviation, __spare = 0;
    bool __has_spare = false;
};

// Where the engine's range allows it, one draw places two elements.
template <class It, class Engine> void shuffle(It first, It last, Engine&& engine) {
    size_t count = last - first, i = 1;
    bool in_pairs = count && (engine.max() - engine.min()) / count >= count;
    for (; i < count && (!in_pairs || (count - i) % 2); i++)
        std::swap(first[i], first[std::__uniform_up_to(engine, i)]);
    for (; i < count; i += 2) {
        size_t both = std::__uniform_up_to(engine, (i + 1) * (i + 2) - 1);
        std::swap(first[i], first[both / (i + 2)]);
        std::swap(first[i + 1], first[both % (i + 2)]);
    }
}

}
