// Overloads, references, default and variadic arguments, pointers to functions, lambdas and namespaces.
#include "check.h"
#include <cmath>
#include <cstdarg>
#include <utility>

int which(int) { return 1; }
int which(double) { return 2; }
int which(const char*) { return 3; }
int which(void*) { return 4; }
int which(bool) { return 5; }
int bind(int&) { return 1; }
int bind(const int&) { return 2; }
int bind(int&&) { return 3; }
int scale(int x, int by = 2);
int scale(int x, int by) { return x * by; }
int& pick(int (&values)[3], int i) { return values[i]; }

double total(int count, ...) {
    va_list list;
    va_start(list, count);
    double sum = 0;
    while (count--) sum += va_arg(list, int) * va_arg(list, double);
    va_end(list);
    return sum;
}

typedef int (*Binary)(int, int);
int apply(int f(int, int), int a) { return f(a, a); }
Binary chooser(bool) { return scale; }

namespace geometry {
struct Box { int side; };
int area(Box box) { return box.side * box.side; }
namespace detail { const int DEPTH = 3; }
inline namespace v2 { int version() { return 2; } }
}
namespace geometry::detail { int volume(Box box) { return area(box) * DEPTH; } }
namespace gd = geometry::detail;
namespace { int hidden = 4; }
int max(int a, int b) { return a - b; }

struct Adder {
    int base;
    auto adder() { return [this](int x) { return base + x; }; }
    auto frozen() { return [*this] { return base; }; }
};

int main() {
    short small = 1;
    const int fixed = 1;
    int values[3] = {1, 2, 3}, hidden = 1;
    CHECK(which(small) == 1 && which(1.0f) == 2 && which("") == 3 && which(values) == 4 && which(true) == 5);
    CHECK(bind(values[0]) == 1 && bind(fixed) == 2 && bind(1) == 3 && bind(std::move(hidden)) == 3 && bind(small) == 3);
    pick(values, 1) = scale(4);
    CHECK(values[1] == 8 && scale(4, 3) == 12 && total(2, 2, 2.0, 3, 3.0f) == 13);
    Binary table[] = {scale, &max, [](int a, int b) { return a + b; }};
    int (*chosen)(double) = which;
    CHECK(table[0](2, 3) == 6 && (*table[1])(2, 3) == -1 && table[2](2, 3) == 5 && chosen(0) == 2);
    CHECK(apply(scale, 3) == 9 && chooser(true)(2, 2) == 4);
    float (*root)(float) = sqrtf;
    CHECK(root(9) == 3);
    using geometry::Box;
    CHECK(area(Box{3}) == 9 && gd::volume({2}) == 12 && geometry::version() == 2 && hidden + ::hidden == 5);

    int count = 0, step = 2;
    constexpr int SIZE = 4;
    auto bump = [&count, step] { count += step; };
    auto own = [=]() mutable { int room[SIZE] = {}; return ++count + room[SIZE - 1]; };
    step = 50;
    bump();
    CHECK(count == 2 && own() == 1 && own() == 2 && count == 2);
    auto nested = [&](auto x) { return [&, y = x * 2](auto... more) { return ((count + y) + ... + more); }; };
    SAME_TYPE(nested(1.5)(), double);
    auto factorial = [](auto self, int n) -> int { return n < 2 ? 1 : n * self(self, n - 1); };
    CHECK(factorial(factorial, 5) == 120 && [values] { return values[2]; }() == 3);
    auto early = [] { return scale(1); };
    int scale = 0;
    CHECK(early() == 2 + scale);
    Adder adder{10};
    auto add = adder.adder();
    auto frozen = adder.frozen();
    adder.base = 20;
    CHECK(add(1) == 21 && frozen() == 10 && ({ int t = 4; t * t; }) == 16);
    SAME_TEXT(__func__, "main");
}
