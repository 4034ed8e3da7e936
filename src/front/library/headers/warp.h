// Barriers, votes and shuffles, in their present forms and in those without a mask.

constexpr int warpSize = 32;

[[intrinsic("barrier")]] void __syncthreads();
[[intrinsic("barrier_count")]] int __syncthreads_count(int predicate);
[[intrinsic("grid_barrier")]] void __sync_grid();
[[intrinsic("sync_warp")]] void __sync_lanes();
[[intrinsic("fence")]] void __threadfence();
[[intrinsic("fence")]] void __threadfence_block();
[[intrinsic("fence")]] void __threadfence_system();
[[intrinsic("lane_id")]] int __lane();
[[intrinsic("ballot")]] unsigned __ballot(int predicate);
template <class T> [[intrinsic("shuffle")]] T __shuffle_scalar(T value, int lane);
template <class T> [[intrinsic("match")]] unsigned __match(T value);

int __syncthreads_or(int predicate) { return __syncthreads_count(predicate) != 0; }
int __syncthreads_and(int predicate) { return __syncthreads_count(!predicate) == 0; }
void __syncwarp(unsigned mask = -1) { __sync_lanes(); }
void __nanosleep(unsigned nanoseconds) {}
void __trap() { __fail("the kernel calls `__trap`"); }
void __brkpt() { __trap(); }

unsigned __activemask() { return __ballot(1); }
unsigned __ballot_sync(unsigned mask, int predicate) { return __ballot(predicate) & mask; }
int __any_sync(unsigned mask, int predicate) { return __ballot_sync(mask, predicate) != 0; }
int __all_sync(unsigned mask, int predicate) { return !__any_sync(mask, !predicate); }
int __uni_sync(unsigned mask, int predicate) {
    return __all_sync(mask, predicate) | __all_sync(mask, !predicate);
}
int __any(int predicate) { return __any_sync(-1, predicate); }
int __all(int predicate) { return __all_sync(-1, predicate); }

template <class T> unsigned __match_any_sync(unsigned mask, T value) { return __match(value) & mask; }
template <class T> unsigned __match_all_sync(unsigned mask, T value, int* all_match) {
    *all_match = (__match(value) & mask) == (__activemask() & mask);
    return *all_match ? mask : 0;
}

// A class is shuffled a word at a time.
template <class T> T __shuffle(T value, int lane) {
    if constexpr (__is_class(T)) {
        typedef __parts_of<T> Parts;
        Parts parts = __builtin_bit_cast(Parts, value);
        for (int i = 0; i < Parts::count; i++) parts.at[i] = __shuffle_scalar(parts.at[i], lane);
        return __builtin_bit_cast(T, parts);
    } else {
        return __shuffle_scalar(value, lane);
    }
}

// A lane whose source is outside its segment of `width` lanes keeps its own value.
template <class T> T __shfl(T value, int source, int width = 32) {
    return __shuffle(value, (__lane() & -width) | (source & (width - 1)));
}
template <class T> T __shfl_up(T value, unsigned delta, int width = 32) {
    return __shuffle(value, __lane() - ((__lane() & (width - 1)) >= (delta & 31) ? delta & 31 : 0));
}
template <class T> T __shfl_down(T value, unsigned delta, int width = 32) {
    return __shuffle(value, __lane() + ((__lane() & (width - 1)) + (delta & 31) < width ? delta & 31 : 0));
}
template <class T> T __shfl_xor(T value, int flip, int width = 32) {
    int source = __lane() ^ (flip & 31);
    return __shuffle(value, source <= (__lane() | (width - 1)) ? source : __lane());
}

#define WITH_MASK(name) \
    template <class T> T name##_sync(unsigned mask, T value, int operand, int width = 32) { \
        return name(value, operand, width); \
    }
WITH_MASK(__shfl) WITH_MASK(__shfl_up) WITH_MASK(__shfl_down) WITH_MASK(__shfl_xor)

// Combines the values of the active lanes in `mask`, from the lowest up.
template <class T, class Combine> T __reduce_lanes(unsigned mask, T value, Combine combine) {
    mask &= __activemask();
    T total = __shuffle(value, __builtin_ctz(mask));
    for (int lane = 1; lane < 32; lane++) {
        T other = __shuffle(value, lane);
        if ((mask & (mask - 1)) >> lane & 1) total = combine(total, other);
    }
    return total;
}

#define REDUCTION(name, result) \
    template <class T> T name(unsigned mask, T value) { \
        return __reduce_lanes(mask, value, [](T a, T b) { return result; }); \
    }
REDUCTION(__reduce_add_sync, a + b)
REDUCTION(__reduce_min_sync, min(a, b))
REDUCTION(__reduce_max_sync, max(a, b))
REDUCTION(__reduce_and_sync, a & b)
REDUCTION(__reduce_or_sync, a | b)
REDUCTION(__reduce_xor_sync, a ^ b)
