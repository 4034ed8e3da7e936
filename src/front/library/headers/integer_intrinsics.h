// CUDA's and GCC's operations on the bits of integers.

[[intrinsic("pop_count")]] int __popc(unsigned x);
[[intrinsic("pop_count")]] int __popcll(unsigned long long x);
[[intrinsic("leading_zeros")]] int __clz(int x);
[[intrinsic("leading_zeros")]] int __clzll(long long x);
[[intrinsic("reverse_bits")]] unsigned __brev(unsigned x);
[[intrinsic("reverse_bits")]] unsigned long long __brevll(unsigned long long x);
[[intrinsic("mul_high")]] unsigned __umulhi(unsigned x, unsigned y);
[[intrinsic("mul_high")]] unsigned long long __umul64hi(unsigned long long x, unsigned long long y);

[[intrinsic("pop_count")]] int __builtin_popcount(unsigned x);
[[intrinsic("pop_count")]] int __builtin_popcountll(unsigned long long x);
[[intrinsic("leading_zeros")]] int __builtin_clz(unsigned x);
[[intrinsic("leading_zeros")]] int __builtin_clzll(unsigned long long x);
[[intrinsic("trailing_zeros")]] int __builtin_ctz(unsigned x);
[[intrinsic("trailing_zeros")]] int __builtin_ctzll(unsigned long long x);

int __ffs(int x) { return x ? __builtin_ctz(x) + 1 : 0; }
int __ffsll(long long x) { return x ? __builtin_ctzll(x) + 1 : 0; }

int __mulhi(int x, int y) { return (long)x * y >> 32; }
long long __mul64hi(long long x, long long y) { return __umul64hi(x, y) - (x >> 63 & y) - (y >> 63 & x); }
int __mul24(int x, int y) { return (x << 8 >> 8) * (y << 8 >> 8); }
unsigned __umul24(unsigned x, unsigned y) { return (x & 0xffffff) * (y & 0xffffff); }
int __hadd(int x, int y) { return ((long)x + y) >> 1; }
int __rhadd(int x, int y) { return ((long)x + y + 1) >> 1; }
unsigned __uhadd(unsigned x, unsigned y) { return ((long)x + y) >> 1; }
unsigned __urhadd(unsigned x, unsigned y) { return ((long)x + y + 1) >> 1; }
unsigned __sad(int x, int y, unsigned sum) { return sum + abs((long)x - y); }
unsigned __usad(unsigned x, unsigned y, unsigned sum) { return sum + abs((long)x - y); }

unsigned long __join_words(unsigned low, unsigned high) { return (unsigned long)high << 32 | low; }
unsigned __funnelshift_l(unsigned low, unsigned high, unsigned by) {
    return __join_words(low, high) << (by & 31) >> 32;
}
unsigned __funnelshift_lc(unsigned low, unsigned high, unsigned by) {
    return __join_words(low, high) << min(by, 32u) >> 32;
}
unsigned __funnelshift_r(unsigned low, unsigned high, unsigned by) {
    return __join_words(low, high) >> (by & 31);
}
unsigned __funnelshift_rc(unsigned low, unsigned high, unsigned by) {
    return __join_words(low, high) >> min(by, 32u);
}

unsigned __byte_perm(unsigned low, unsigned high, unsigned selector) {
    unsigned result = 0;
    for (int i = 0; i < 4; i++)
        result |= (__join_words(low, high) >> 8 * (selector >> 4 * i & 7) & 0xff) << 8 * i;
    return result;
}

// The position of the `offset`-th set bit from `base`, upwards or downwards.
unsigned __fns(unsigned mask, unsigned base, int offset) {
    if (offset == 0) return mask >> base & 1 ? base : -1;
    int step = offset < 0 ? -1 : 1;
    for (; base < 32; base += step)
        if (mask >> base & 1 && (offset -= step) == 0) return base;
    return -1;
}
