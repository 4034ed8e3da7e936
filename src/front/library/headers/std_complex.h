// <complex>.

namespace std {

template <class T> class complex {
    T __x, __y;

  public:
    typedef T value_type;
    constexpr complex(T x = 0, T y = 0) : __x(x), __y(y) {}
    template <class U> constexpr complex(const complex<U>& other) : __x(other.real()), __y(other.imag()) {}
    constexpr T real() const { return __x; }
    constexpr T imag() const { return __y; }
    void real(T value) { __x = value; }
    void imag(T value) { __y = value; }

    complex operator-() const { return {-__x, -__y}; }
    complex operator+(complex z) const { return {__x + z.__x, __y + z.__y}; }
    complex operator-(complex z) const { return {__x - z.__x, __y - z.__y}; }
    complex operator*(complex z) const { return {__x * z.__x - __y * z.__y, __x * z.__y + __y * z.__x}; }
    complex operator/(complex z) const {
        complex product = *this * complex(z.__x, -z.__y);
        T square = z.__x * z.__x + z.__y * z.__y;
        return {product.__x / square, product.__y / square};
    }
    bool operator==(complex z) const { return __x == z.__x && __y == z.__y; }
    bool operator!=(complex z) const { return !(*this == z); }
};

#define MIXED(op) \
    template <class T> complex<T> operator op(T x, const complex<T>& z) { return complex<T>(x) op z; } \
    template <class T, class U> complex<T>& operator op## = (complex<T> & z, const U& other) { \
        return z = z op complex<T>(other); \
    }
MIXED(+) MIXED(-) MIXED(*) MIXED(/)

template <class T> T real(const complex<T>& z) { return z.real(); }
template <class T> T imag(const complex<T>& z) { return z.imag(); }
template <class T> T norm(const complex<T>& z) { return z.real() * z.real() + z.imag() * z.imag(); }
template <class T> T arg(const complex<T>& z) { return atan2(z.imag(), z.real()); }
template <class T> complex<T> conj(const complex<T>& z) { return {z.real(), -z.imag()}; }
template <class T> complex<T> polar(T radius, T angle) { return {radius * cos(angle), radius * sin(angle)}; }
template <class T> __stream& operator<<(__stream& stream, const complex<T>& z) {
    return stream << '(' << z.real() << ',' << z.imag() << ')';
}

}

// These join the overloads for real numbers, which are global.
template <class T> T abs(std::complex<T> z) { return hypot(z.real(), z.imag()); }
template <class T> std::complex<T> exp(std::complex<T> z) { return std::polar(exp(z.real()), z.imag()); }
