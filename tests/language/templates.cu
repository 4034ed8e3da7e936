// Deduction, specialisation, packs, and substitution that may fail.
#include "check.h"
#include <utility>

template <class T> int kind(T) { return 0; }
template <class T> int kind(T*) { return 1; }
template <class T> int kind(const T*) { return 2; }
template <> int kind<char>(char) { return 3; }
int kind(long) { return 4; }
template <class T, int N> constexpr int length(T (&)[N]) { return N; }
template <class To, class From = int> To convert(From from = 7) { return To(from); }
template <class A, class B> auto add(A a, B b) -> decltype(a + b) { return a + b; }
template <class T> T later(T x);

template <class T, int N = 2> struct Array {
    using Element = T;
    static const int size = N;
    static int instances;
    T values[N];
    T sum() const;
    template <class U> Array<U, N> cast() const;
    template <int I> T& get() { return values[I]; }
    struct Inner { T twice(T x) { return 2 * x; } };
};
template <class T, int N> int Array<T, N>::instances = N;
template <> int Array<long>::instances = -1;
template <class U, int M> U Array<U, M>::sum() const { U s{}; for (U v : values) s += v; return s; }
template <class T, int N> template <class U> Array<U, N> Array<T, N>::cast() const {
    Array<U, N> out;
    for (int i = 0; i < N; i++) out.values[i] = values[i];
    return out;
}
template <> char Array<char, 1>::sum() const { return '!'; }
template <class T> using Triple = Array<T, 3>;
template <class T> T third(Triple<T> triple) { return triple.template get<2>(); }
template <class A> typename A::Element first(const A& a) { return a.values[0]; }

template <class T, class U> struct Match { enum { value = 0 }; };
template <class T> struct Match<T, T> { enum { value = 1 }; };
template <class T, class U> struct Match<T*, U> { enum { value = 2 }; };
template <class T> struct Match<T*, T*> { enum { value = 3 }; };
template <> struct Match<int, char> { enum { value = 4 }; };
template <int N> struct Factorial { static constexpr long value = N * Factorial<N - 1>::value; };
template <> struct Factorial<0> { static constexpr long value = 1; };
template <class T> constexpr T half = T(1) / 2;
template <> constexpr int half<int> = -1;

int count() { return 0; }
template <class T, class... Rest> int count(T, Rest... rest) { return 1 + count(rest...); }
template <class... T> auto sum(T... x) { return (x + ... + 0); }
template <int... I> constexpr int weighted(std::integer_sequence<int, I...>) { return ((I * I) + ...) + sizeof...(I); }
template <class F, class... A> decltype(auto) invoke(F&& f, A&&... a) { return f(std::forward<A>(a)...); }
template <class... T> struct List;
template <> struct List<> { static const int bytes = 0; };
template <class H, class... T> struct List<H, T...> : List<T...> { static const int bytes = sizeof(H) + List<T...>::bytes; };

template <class T> typename std::enable_if<std::is_integral<T>::value, int>::type family(T) { return 1; }
template <class T, std::enable_if_t<std::is_floating_point_v<T>, int> = 0> int family(T) { return 2; }
template <class...> using Void = void;
template <class T, class = void> struct HasSum : std::false_type {};
template <class T> struct HasSum<T, Void<decltype(std::declval<T>().sum())>> : std::true_type {};

template <class Derived> struct Base { int run() { return static_cast<Derived*>(this)->step() + 1; } };
template <class T> struct Impl : Base<Impl<T>> { T step() { return 4; } int go() { return this->run(); } };
template <template <class, int> class C> int sized() { return C<int, 5>::size; }
template <int (*F)(long)> int through() { return F(0); }
template <bool B> int branch() { if constexpr (B) return 1; else return branch<!B>() + 1; }
template <class T> struct Boxed { T value; Boxed(T value) : value(value) {} };
int& identity(int& x) { return x; }
int twice(long) { return 2; }

int main() {
    int values[5] = {};
    const int* fixed = values;
    CHECK(kind(1) == 0 && kind(values) == 1 && kind(fixed) == 2 && kind('a') == 3 && kind(1L) == 4 && kind<long>(1) == 0);
    CHECK(length(values) == 5 && convert<float>() == 7 && convert<int>(2.5) == 2 && later(3) == 4);
    SAME_TYPE(add(1, 2.0f), float);
    Triple<float> triple = {{1.5f, 2.5f, 3.5f}};
    CHECK(triple.sum() == 7.5f && triple.cast<int>().sum() == 6 && third(triple) == 3.5f && first(triple) == 1.5f);
    CHECK(Array<int>::instances++ == 2 && Array<int, 2>::instances == 3 && Array<char, 1>().sum() == '!');
    CHECK(Array<long>::instances == -1);
    CHECK(Array<int, (3 > 2)>::Inner().twice(4) == 8 && sizeof(Array<Array<short, 8 / 2>>) == 16);
    CHECK(Match<int, long>::value == 0 && Match<int, int>::value == 1 && Match<int*, int>::value == 2);
    CHECK(Match<int*, int*>::value == 3 && Match<int, char>::value == 4 && Factorial<20>::value == 2432902008176640000);
    CHECK(half<float> == 0.5f && half<int> == -1 && count(1, "a", 2.0) == 3 && sum(1, 2.5) == 3.5 && sum() == 0);
    CHECK(weighted(std::integer_sequence<int, 1, 2, 3>{}) == 17 && List<int, char, double>::bytes == 13);
    invoke(identity, values[0]) = 6;
    CHECK(values[0] == 6 && family(1) == 1 && family(1.0) == 2 && HasSum<Triple<int>>::value && !HasSum<int>::value);
    CHECK(Impl<int>().go() == 5 && sized<Array>() == 5 && through<twice>() == 2 && branch<false>() == 2);
    Boxed boxed(2.5);
    SAME_TYPE(boxed.value, double);
}

template <class T> T later(T x) { return x + 1; }
