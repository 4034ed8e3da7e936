// <utility>, <tuple>, <functional>, <optional> and <stdexcept>.

namespace std {

template <class T> constexpr remove_reference_t<T>&& move(T&& value) {
    return static_cast<remove_reference_t<T>&&>(value);
}
template <class T> constexpr T&& forward(remove_reference_t<T>& value) { return static_cast<T&&>(value); }

template <class T> void swap(T& a, T& b) {
    T kept = static_cast<T&&>(a);
    a = static_cast<T&&>(b);
    b = static_cast<T&&>(kept);
}

template <class T, class U> T exchange(T& slot, U value) {
    T old = static_cast<T&&>(slot);
    slot = static_cast<U&&>(value);
    return old;
}

template <class T, T... Values> struct integer_sequence {
    static constexpr size_t size() { return sizeof...(Values); }
};
template <class T, size_t Count, T... Rest>
struct __count_up : __count_up<T, Count - 1, Count - 1, Rest...> {};
template <class T, T... Values> struct __count_up<T, 0, Values...> {
    typedef integer_sequence<T, Values...> type;
};
template <class T, T Count> using make_integer_sequence = typename __count_up<T, Count>::type;
template <size_t... Values> using index_sequence = integer_sequence<size_t, Values...>;
template <size_t Count> using make_index_sequence = make_integer_sequence<size_t, Count>;

template <class A, class B> struct pair {
    typedef A first_type;
    typedef B second_type;
    A first;
    B second;
    constexpr pair() : first(), second() {}
    constexpr pair(const A& a, const B& b) : first(a), second(b) {}
    template <class C, class D>
    constexpr pair(const pair<C, D>& other) : first(other.first), second(other.second) {}
    bool operator==(const pair& other) const { return first == other.first && second == other.second; }
    bool operator!=(const pair& other) const { return !(*this == other); }
    bool operator<(const pair& other) const {
        return first < other.first || (!(other.first < first) && second < other.second);
    }
    bool operator>(const pair& other) const { return other < *this; }
};
template <class A, class B> constexpr pair<A, B> make_pair(A a, B b) { return pair<A, B>(a, b); }

// A tuple's members are plain and public, as structured bindings need.
template <class... Types> struct tuple;
template <class A> struct tuple<A> { A first; };
template <class A, class B> struct tuple<A, B> {
    A first;
    B second;
    template <class Other> void operator=(const Other& other) { first = other.first; second = other.second; }
};
template <class A, class B, class C> struct tuple<A, B, C> {
    A first;
    B second;
    C third;
    template <class Other> void operator=(const Other& other) {
        first = other.first;
        second = other.second;
        third = other.third;
    }
};
template <class A, class B, class C, class D> struct tuple<A, B, C, D> {
    A first;
    B second;
    C third;
    D fourth;
};
template <class... Types> constexpr tuple<Types...> make_tuple(Types... values) { return {values...}; }
template <class... Types> constexpr tuple<Types&...> tie(Types&... variables) { return {variables...}; }

template <class T> constexpr auto __is_indexed(T* values) -> decltype((*values)[0], true_type()) {
    return {};
}
constexpr false_type __is_indexed(...) { return {}; }

template <size_t Index, class Tuple> constexpr auto& get(Tuple&& values) {
    if constexpr (decltype(__is_indexed(&values))::value) return values[Index];
    else if constexpr (Index == 0) return values.first;
    else if constexpr (Index == 1) return values.second;
    else if constexpr (Index == 2) return values.third;
    else return values.fourth;
}

template <size_t Index, class... Types> bool __precedes(const tuple<Types...>& a, const tuple<Types...>& b) {
    if constexpr (Index == sizeof...(Types)) return false;
    else if (get<Index>(a) < get<Index>(b)) return true;
    else return !(get<Index>(b) < get<Index>(a)) && __precedes<Index + 1>(a, b);
}
template <class... Types> bool operator<(const tuple<Types...>& a, const tuple<Types...>& b) {
    return __precedes<0>(a, b);
}

#define FUNCTOR(name, op) \
    template <class T = void> struct name { \
        constexpr auto operator()(const T& a, const T& b) const { return a op b; } \
    }; \
    template <> struct name<void> { \
        template <class A, class B> constexpr auto operator()(const A& a, const B& b) const { \
            return a op b; \
        } \
    };
FUNCTOR(plus, +) FUNCTOR(minus, -) FUNCTOR(multiplies, *) FUNCTOR(divides, /)
FUNCTOR(less, <) FUNCTOR(greater, >) FUNCTOR(less_equal, <=) FUNCTOR(greater_equal, >=) FUNCTOR(equal_to, ==)

template <class T> struct hash {
    size_t operator()(const T& value) const { return (size_t)value; }
};

template <class T> T& ref(T& value) { return value; }

template <class F, class... Bound> auto bind(F callable, Bound... bound) {
    return [=]() mutable { return callable(bound...); };
}

class exception {
  public:
    virtual ~exception() {}
    virtual const char* what() const noexcept { return "std::exception"; }
};

class __message_error : public exception {
  public:
    __message_error(const char* text) : __text(strdup(text)) {}
    const char* what() const noexcept override { return __text; }

  private:
    const char* __text;
};

#define EXCEPTION(name, Base) \
    struct name : Base { \
        explicit name(const char* text = "std::" #name) : Base(text) {} \
        template <class Text, class = decltype(declval<Text>().c_str())> \
        explicit name(const Text& text) : Base(text.c_str()) {} \
    };
EXCEPTION(runtime_error, __message_error) EXCEPTION(logic_error, __message_error)
EXCEPTION(bad_alloc, __message_error)
EXCEPTION(invalid_argument, logic_error) EXCEPTION(out_of_range, logic_error)
EXCEPTION(length_error, logic_error)
EXCEPTION(bad_array_new_length, bad_alloc) EXCEPTION(domain_error, logic_error)
EXCEPTION(overflow_error, runtime_error) EXCEPTION(range_error, runtime_error)

void terminate() { __fail("the program calls `std::terminate`"); }

size_t __checked_index(size_t index, size_t size) {
    if (index >= size) throw out_of_range("an index is out of range");
    return index;
}

struct nullopt_t {};
constexpr nullopt_t nullopt = {};

template <class T> class optional {
    T __value = T();
    bool __is_set = false;

  public:
    optional(nullopt_t = nullopt) {}
    optional(const T& value) : __value(value), __is_set(true) {}
    bool has_value() const { return __is_set; }
    explicit operator bool() const { return __is_set; }
    T& operator*() const { return (T&)__value; }
    T* operator->() const { return &**this; }
    T value_or(T other) const { return __is_set ? __value : other; }
    T& value() const {
        if (!__is_set) throw logic_error("bad optional access");
        return **this;
    }
};

}

// The parts of libcu++ that mirror the standard library.
namespace cuda {
namespace std = ::std;
}
