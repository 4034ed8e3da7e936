// What is worked out while compiling.
#include "check.h"
#include <algorithm>

constexpr int log2_of(unsigned n) { return n < 2 ? 0 : 1 + log2_of(n / 2); }
constexpr int primes_below(int n) {
    int count = 0;
    for (int i = 2; i < n; i++) {
        bool prime = true;
        for (int d = 2; d * d <= i; ++d) prime &= i % d != 0;
        count += prime;
    }
    return count;
}
struct Squares {
    int values[8];
    constexpr Squares() : values() { for (int i = 0; i < 8; i++) values[i] = i * i; }
    constexpr int operator[](int i) const { return values[i]; }
};
struct Tile { int rows, columns; constexpr int size() const { return rows * columns; } };
constexpr int length(const char* text) { int n = 0; while (*text++) n++; return n; }
template <int N> struct Int { static constexpr int value = N; };

constexpr Squares SQUARES;
constexpr Tile TILE{4, 8};
constexpr float WEIGHTS[] = {0.25f, 0.5f, 0.25f};
const int COUNT = sizeof WEIGHTS / sizeof *WEIGHTS, LARGER = std::max(COUNT, 2);
static_assert(log2_of(1024) == 10 && primes_below(100) == 25, "functions");
static_assert(SQUARES[7] == 49 && TILE.size() == 32 && WEIGHTS[1] == 0.5f && length("four") == 4);

int calls;
int next() { return ++calls; }
const int first = next(), second = next();

int main() {
    constexpr Tile local{2, TILE.rows};
    const int bits = log2_of(64);
    char room[local.size() + bits + LARGER];
    CHECK(sizeof room == 17 && Int<SQUARES[3] + bits>::value == 15 && SQUARES[calls] == 4);
    CHECK(first == 1 && second == 2 && log2_of(calls * 4) == 3);
    switch (calls) {
    case log2_of(4): break;
    default: CHECK(false);
    }
}
