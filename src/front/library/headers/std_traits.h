// <type_traits> and <limits>.

namespace std {

template <class T, T Value> struct integral_constant {
    typedef T value_type;
    typedef integral_constant type;
    static constexpr T value = Value;
    constexpr operator T() const { return Value; }
    constexpr T operator()() const { return Value; }
};
template <bool Value> using bool_constant = integral_constant<bool, Value>;
typedef integral_constant<bool, true> true_type;
typedef integral_constant<bool, false> false_type;

template <bool If, class T = void> struct enable_if {};
template <class T> struct enable_if<true, T> { typedef T type; };
template <bool If, class T = void> using enable_if_t = typename enable_if<If, T>::type;
template <bool If, class Then, class Else> struct conditional { typedef Then type; };
template <class Then, class Else> struct conditional<false, Then, Else> { typedef Else type; };
template <bool If, class Then, class Else> using conditional_t = typename conditional<If, Then, Else>::type;
template <class...> using void_t = void;
template <class T> T&& declval();

#define TRANSFORM(name, ...) \
    template <class T> struct name { typedef __VA_ARGS__ type; }; \
    template <class T> using name##_t = typename name<T>::type;
#define STRIP(name, pattern) template <class T> struct name<pattern> { typedef T type; };
TRANSFORM(remove_const, T) STRIP(remove_const, const T)
TRANSFORM(remove_volatile, T) STRIP(remove_volatile, volatile T)
TRANSFORM(remove_pointer, T) STRIP(remove_pointer, T*)
TRANSFORM(remove_reference, T) STRIP(remove_reference, T&) STRIP(remove_reference, T&&)
TRANSFORM(remove_cv, remove_const_t<remove_volatile_t<T>>)
TRANSFORM(remove_cvref, remove_cv_t<remove_reference_t<T>>)
TRANSFORM(add_const, const T)
TRANSFORM(add_pointer, remove_reference_t<T>*)
template <class T> T __by_value(T value);
TRANSFORM(decay, decltype(__by_value(declval<T>())))
TRANSFORM(make_unsigned, conditional_t<sizeof(T) == 8, unsigned long, typename __word<sizeof(T)>::type>)
TRANSFORM(make_signed, conditional_t<sizeof(T) == 8, long, conditional_t<sizeof(T) == 4, int,
                       conditional_t<sizeof(T) == 2, short, signed char>>>)

template <class A, class B = A> struct common_type {
    typedef decay_t<decltype(true ? declval<A>() : declval<B>())> type;
};
template <class A, class B = A> using common_type_t = typename common_type<A, B>::type;

#define RELATION(name, ...) \
    template <class A, class B> struct name : bool_constant<__VA_ARGS__> {}; \
    template <class A, class B> constexpr bool name##_v = __VA_ARGS__;
RELATION(is_same, __same<A, B>::value)
RELATION(is_base_of, __is_base_of(A, B))
RELATION(is_convertible, __is_convertible(A, B))

// 0 for what is no number, 1 for a signed integer, 2 for an unsigned one and 3 for a float.
template <class T> struct __number { static constexpr int kind = 0; };
template <class T> struct __number<const T> : __number<T> {};
#define NUMBER(T, number) template <> struct __number<T> { static constexpr int kind = number; };
#define INTEGERS(T) NUMBER(signed T, 1) NUMBER(unsigned T, 2)
INTEGERS(char) INTEGERS(short) INTEGERS(int) INTEGERS(long) INTEGERS(long long)
NUMBER(char, 1) NUMBER(bool, 2) NUMBER(float, 3) NUMBER(double, 3)

#define PROPERTY(name, ...) \
    template <class T> struct name : bool_constant<(__VA_ARGS__)> {}; \
    template <class T> constexpr bool name##_v = __VA_ARGS__;
PROPERTY(is_arithmetic, __number<T>::kind != 0)
PROPERTY(is_integral, __number<T>::kind == 1 || __number<T>::kind == 2)
PROPERTY(is_floating_point, __number<T>::kind == 3)
PROPERTY(is_signed, __number<T>::kind % 2 == 1)
PROPERTY(is_unsigned, __number<T>::kind == 2)
PROPERTY(is_void, __same<const T, const void>::value)
PROPERTY(is_const, __same<T, const T>::value)
PROPERTY(is_pointer, !__same<remove_cv_t<T>, remove_pointer_t<remove_cv_t<T>>>::value)
PROPERTY(is_reference, !__same<T, remove_reference_t<T>>::value)
PROPERTY(is_trivial, __is_trivially_copyable(T))
PROPERTY(is_pod, __is_trivially_copyable(T))
PROPERTY(is_enum, __is_enum(T))
PROPERTY(is_class, __is_class(T))
PROPERTY(is_trivially_copyable, __is_trivially_copyable(T))

template <class T> struct numeric_limits {
    static constexpr bool is_specialized = __number<T>::kind != 0, is_integer = true,
                          is_signed = __number<T>::kind == 1;
    static constexpr bool has_infinity = false, has_quiet_NaN = false;
    static constexpr int digits = 8 * sizeof(T) - is_signed, digits10 = digits * 301 / 1000;
    static constexpr T max() { return ULONG_MAX >> (64 - digits); }
    static constexpr T min() { return is_signed ? -max() - 1 : 0; }
    static constexpr T lowest() { return min(); }
    static constexpr T epsilon() { return 0; }
    static constexpr T infinity() { return 0; }
};

#define FLOAT_LIMITS(T, PREFIX, round_trip_digits) \
    template <> struct numeric_limits<T> { \
        static constexpr bool is_specialized = true, is_integer = false, is_signed = true, \
                              has_infinity = true, has_quiet_NaN = true; \
        static constexpr int digits = PREFIX##_MANT_DIG, digits10 = PREFIX##_DIG, \
                             max_digits10 = round_trip_digits; \
        static constexpr T max() { return PREFIX##_MAX; } \
        static constexpr T min() { return PREFIX##_MIN; } \
        static constexpr T lowest() { return -PREFIX##_MAX; } \
        static constexpr T epsilon() { return PREFIX##_EPSILON; } \
        static constexpr T infinity() { return INFINITY; } \
        static constexpr T quiet_NaN() { return NAN; } \
    };
FLOAT_LIMITS(float, FLT, 9)
FLOAT_LIMITS(double, DBL, 17)

}
